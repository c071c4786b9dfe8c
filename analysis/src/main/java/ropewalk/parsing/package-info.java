/** What the front ends of the imperative languages have in common: running a parser safely, and typing operations. */
package ropewalk.parsing;
