/** Figures of runs over time and over numbers of ranks. */
package ropewalk.viz.trace;
