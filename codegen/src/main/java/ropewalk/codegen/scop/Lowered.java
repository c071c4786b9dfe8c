package ropewalk.codegen.scop;

import java.util.List;
import java.util.Map;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;

/**
 * A region as statements. They test neither its assumptions nor its overlaps, and they may simply run in order.
 *
 * @param locals of the temporaries and private copies. Each has a {@link Statement.Declare}, where an array's bounds are
 *     evaluated, and lasts to the end of that list. An array may be large, or have an extent below one.
 * @param marks on the loops that may do better than run in order, by their indices
 */
public record Lowered(List<Statement> statements, Map<Variable, Declaration> locals, Map<Variable, LoopMark> marks) {}
