/** From an imperative program's steps to the loop IR, and from there to a whole program that every target can print. */
package ropewalk.codegen.procedure;
