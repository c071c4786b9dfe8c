package ropewalk.dependence;

import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.scop.Instruction;

/**
 * A scalar or one element that a loop touches only to combine terms into it.
 *
 * @param cell the variable or the element, which is the same throughout the loop
 * @param operator ADD, MULTIPLY, MINIMUM, MAXIMUM, AND, OR or a bitwise one
 * @param regroups whether another order may round differently, so that the user must agree to it
 */
public record Reduction(
        Variable variable, Expr cell, Primitive operator, List<Instruction> updates, boolean regroups) {}
