package ropewalk.codegen.scop;

import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;

/** A scalar that a loop only combines terms into. It holds a cell's value before the loop, and is stored back after it. */
public record Accumulator(Variable partial, Primitive operator) {}
