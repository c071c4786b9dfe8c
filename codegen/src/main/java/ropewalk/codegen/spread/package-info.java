/**
 * Lowers distributed regions of an imperative program to the loop IR and a few calls of the support library, once for
 * Java, C and the MPI drop-in.
 */
package ropewalk.codegen.spread;
