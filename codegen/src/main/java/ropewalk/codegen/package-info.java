/** Takes a program of the loop IR through the passes that every target shares, and then to a target's printer. */
package ropewalk.codegen;
