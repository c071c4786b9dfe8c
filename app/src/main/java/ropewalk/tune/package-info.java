/** Searches for the tile sizes with which a region runs fastest on this computer. */
package ropewalk.tune;
