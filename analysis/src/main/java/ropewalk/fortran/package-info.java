/**
 * Reads numerical Fortran. What has no counterpart in the loop IR is unanalysable: each statement that touches it
 * becomes an opaque step that names the cause.
 */
package ropewalk.fortran;
