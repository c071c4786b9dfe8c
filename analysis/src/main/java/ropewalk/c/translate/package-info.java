/** Checks a C parse tree and turns it into procedures. What is not numerical becomes an opaque step. */
package ropewalk.c.translate;
