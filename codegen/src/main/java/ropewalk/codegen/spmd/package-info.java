/** Applies a plan to a program: the loop IR that every rank runs, with its nests narrowed and its transfers spelt out. */
package ropewalk.codegen.spmd;
