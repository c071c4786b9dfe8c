/**
 * Speeds up innermost loops. Each pass tests at run time whatever it assumes, and keeps the original loop for when the
 * test fails, so a fault is neither lost nor made.
 */
package ropewalk.codegen.loops;
