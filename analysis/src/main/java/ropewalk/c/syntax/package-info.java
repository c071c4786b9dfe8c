/** The tokens and the grammar of C. */
package ropewalk.c.syntax;
