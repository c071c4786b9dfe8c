/** IF1, SISAL's dataflow graph form, as immutable values. */
package ropewalk.if1;
