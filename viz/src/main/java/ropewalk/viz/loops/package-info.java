/** Figures of imperative programs: their instances, dependences, array regions and tuning. */
package ropewalk.viz.loops;
