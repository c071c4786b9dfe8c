/** Counts the sets of a plan: estimates before a run, and the exact prediction for a run. */
package ropewalk.cost;
