/** Mappings, the traffic between ranks, comparisons of plans, and the measurements of a run. */
package ropewalk.viz.traffic;
