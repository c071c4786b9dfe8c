/** Checks names and types and builds IF1, in one walk over the parse tree. */
package ropewalk.sisal.translate;
