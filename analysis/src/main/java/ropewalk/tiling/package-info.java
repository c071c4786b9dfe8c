/**
 * Tiles of affine bands, and the order of the loops inside them: for the caches, the vector units and the registers.
 * Every element still sees the same operations in the same order.
 */
package ropewalk.tiling;
