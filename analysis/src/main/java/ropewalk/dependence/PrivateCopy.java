package ropewalk.dependence;

import ropewalk.ir.Variable;

/**
 * A scalar or an array of which each iteration of a loop may have a copy of its own.
 *
 * @param copyIn whether a copy must start with the original's values, since elements that no iteration writes are
 *     read, or would be copied out
 * @param copyOut whether the values outlast the loop; then the last iteration writes all that any iteration does
 */
public record PrivateCopy(Variable variable, boolean copyIn, boolean copyOut) {}
