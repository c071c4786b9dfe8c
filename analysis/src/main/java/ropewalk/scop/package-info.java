/**
 * The loop regions of an imperative program as integer sets: which instances of each statement run, and which elements
 * each touches. A scalar is an array with no dimensions.
 */
package ropewalk.scop;
