/** Reads the loop language, a small notation for loop nests over arrays of doubles. */
package ropewalk.looplanguage;
