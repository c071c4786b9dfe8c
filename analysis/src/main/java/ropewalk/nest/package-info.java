/** Finds the loop nests of a program, and traces their bounds, guards and subscripts to affine forms. */
package ropewalk.nest;
