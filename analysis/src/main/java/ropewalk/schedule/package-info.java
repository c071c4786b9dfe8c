/** The order in which a region's instances run, whichever method found it. */
package ropewalk.schedule;
