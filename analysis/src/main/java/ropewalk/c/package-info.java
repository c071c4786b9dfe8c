/** The front end for C99: text is preprocessed, parsed, and translated into procedures. */
package ropewalk.c;
