/** The types of values, shared by IF1 and the loop IR. */
package ropewalk.types;
