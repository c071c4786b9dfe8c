/**
 * Gives back the user's C file with its regions replaced. The new code stands where the old did and uses the user's own
 * variables, so the user's compiler decides their shapes. It tests what the analysis took for granted, and runs the old
 * text if that does not hold.
 */
package ropewalk.codegen.dropin;
