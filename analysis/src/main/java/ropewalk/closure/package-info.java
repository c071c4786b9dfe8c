/**
 * Schedules that come from the transitive closure of the dependences, after the TRACO compiler: slices, the free
 * schedule and corrected tiles. A schedule is built from the outside in. Within a loop its counter is a parameter, and
 * only the dependences between instances of one iteration are left.
 */
package ropewalk.closure;
