/** Solves D·F = C for a nest, and arranges the solutions and the failures as a tree. */
package ropewalk.decompose;
