/** The C99 and MPI target: prints the loop IR as C, and supplies the support library that the C calls. */
package ropewalk.codegen.c;
