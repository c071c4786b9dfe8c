/** Prints the loop IR as Java, and has what the C printer shares with that. It decides syntax and layout, and nothing else. */
package ropewalk.codegen.printer;
