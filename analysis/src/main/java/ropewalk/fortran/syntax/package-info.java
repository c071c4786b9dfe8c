/** Cuts Fortran in either source form into statements, and parses the expressions in them. */
package ropewalk.fortran.syntax;
