/** Prints the loop IR as Java. It decides syntax and layout, and nothing else. */
package ropewalk.codegen.printer;
