/** The grammar of SISAL, and syntax errors in the programmer's terms. */
package ropewalk.sisal.syntax;
