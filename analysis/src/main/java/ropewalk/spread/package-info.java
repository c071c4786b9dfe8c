/**
 * Spreads a scheduled region of an imperative program over ranks.
 *
 * <p>The region is cut into phases, within which no value passes between virtual processors. Every rank has its own copy
 * of the memory and runs its instances in the schedule's order, so only flow dependences matter (but see {@link Rounds}): after each run of a
 * phase, the values that it wrote go to the ranks that will read them.
 */
package ropewalk.spread;
