/** The passes that improve IF1. None changes a result by a bit, or whether a run faults. */
package ropewalk.optimise;
