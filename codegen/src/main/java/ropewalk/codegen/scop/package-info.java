/**
 * Turns a region's schedule into statements of the loop IR, for every target. Counters and subscripts are LONG, so that
 * tiles and skews of an INTEGER range cannot overflow.
 */
package ropewalk.codegen.scop;
