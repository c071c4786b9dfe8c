package ropewalk.lower;

import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Statement;

/** Statements, and the values that are evaluated after them in their scope. */
record Block(List<Statement> statements, List<Expr> values) {}
