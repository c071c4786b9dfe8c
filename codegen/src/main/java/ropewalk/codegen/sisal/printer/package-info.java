/** Prints the loop IR as SISAL, giving each value of an assigned variable a name of its own. */
package ropewalk.codegen.sisal.printer;
