/** Checks a student's own search for an alignment. */
package ropewalk.practice;
