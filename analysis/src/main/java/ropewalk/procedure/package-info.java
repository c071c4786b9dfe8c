/**
 * Imperative programs, as the front ends for C, Fortran and the loop language hand them over. Expressions are the loop
 * IR's. They have no effects but those of the functions that they invoke, and every conversion in them is an explicit
 * cast, so that the operands of an operation have one type.
 */
package ropewalk.procedure;
