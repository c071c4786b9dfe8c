/** The C/D solution tree, drawn as a tree. */
package ropewalk.viz.tree;
