/**
 * Affine partitions and schedules. A form is an array of coefficients for the constant, the region's parameters and a
 * statement's counters, in that order. Dependences are held as the generators of their rational hulls, so a form that
 * keeps those keeps the dependences too.
 */
package ropewalk.affine;
