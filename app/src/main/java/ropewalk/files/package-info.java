/** Writes the files that hold a user's work. */
package ropewalk.files;
