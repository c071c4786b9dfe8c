/**
 * The aligned program: SISAL source in which a nest first re-lays the arrays that it reads, and then reads each copy at
 * its own indices. The analysis says which references deserve a copy. That a copy holds the right values follows from
 * the syntax alone, as it repeats the loops, conditions and definitions that lead to the reference.
 */
package ropewalk.aligned;
