/** Typeset matrices, and the steps of an alignment. */
package ropewalk.viz.algebra;
