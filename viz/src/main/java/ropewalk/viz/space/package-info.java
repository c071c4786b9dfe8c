/** Iteration spaces and arrays, coloured by rank, in one, two and three dimensions. */
package ropewalk.viz.space;
