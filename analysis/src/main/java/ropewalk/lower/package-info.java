/** Turns IF1 graphs into the loop IR, keeping the user's names and the shape of the source. */
package ropewalk.lower;
