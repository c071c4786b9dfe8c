/**
 * IF1 in the mutable form that the optimiser works on. It has no boundary ports: a task reads a wire of an enclosing
 * region directly, so moving a task is only moving it to another list. Ports are numbered again on the way out.
 */
package ropewalk.optimise.flow;
