/** Writes a plan in the form of the thesis: SPMD SISAL that passes messages through the {@code sm_} globals. */
package ropewalk.codegen.sisal;
