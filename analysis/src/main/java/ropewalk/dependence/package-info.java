/** Which instances of a region's instructions must keep their order, and what follows for its loops and arrays. */
package ropewalk.dependence;
