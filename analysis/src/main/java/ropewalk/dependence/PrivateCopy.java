package ropewalk.dependence;

import ropewalk.ir.Variable;

/**
 * A scalar or an array of which each iteration of a loop may have a copy of its own.
 *
 * @param copyIn whether an iteration reads elements that it has not written, which no iteration writes
 * @param copyOut whether the values outlast the loop; then the last iteration writes all that any iteration does
 */
public record PrivateCopy(Variable variable, boolean copyIn, boolean copyOut) {}
