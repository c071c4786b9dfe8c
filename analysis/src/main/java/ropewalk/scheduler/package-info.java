/** Tries the scheduling methods on a region, weighs what they find, and chooses. */
package ropewalk.scheduler;
