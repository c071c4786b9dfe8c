/** The command line. Standard output carries results only, and no failure shows a stack trace. */
package ropewalk.cli;
