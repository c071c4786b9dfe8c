/** Gives a Fortran file back as its author wrote it, with directives on its parallel loops. */
package ropewalk.codegen.fortran;
