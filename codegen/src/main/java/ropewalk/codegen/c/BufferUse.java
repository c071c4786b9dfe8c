package ropewalk.codegen.c;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * What a compiler must be told before it will vectorise the loops on bare buffers. Under {@code -fwrapv} a 32-bit subscript
 * might wrap, so such a loop counts in 64 bits; and a buffer that is the only way to its elements is {@code restrict}.
 */
final class BufferUse {
    /** The support library keeps a row this much shorter than the largest integer. */
    private static final int LARGEST_OFFSET = 1024;

    private final Set<Variable> written = new HashSet<>();
    private final Set<Variable> soleWays = new HashSet<>();
    private final Set<Expr> ofArrays = new HashSet<>();
    private final Set<Variable> counters = new HashSet<>();

    void survey(List<Statement> block) {
        for (Statement statement : block) {
            Trees.blocks(statement).forEach(this::survey);
            handedOn(statement).filter(Variable.class::isInstance).forEach(buffer -> written.add((Variable) buffer));
            if (statement instanceof Statement.Store store
                    && store.array() instanceof Variable buffer
                    && buffer.type() instanceof Type.Buffer) {
                written.add(buffer);
            } else if (statement instanceof Statement.For loop
                    && subscripts(loop.body()).anyMatch(subscript -> movesWith(subscript, loop.index()))) {
                counters.add(loop.index());
            } else if (statement instanceof Statement.Let let
                    && let.value() instanceof Expr.Apply buffer
                    && Exprs.is(buffer, Primitive.BUFFER)) {
                ofArrays.add(let.target());
                if (waysTo(buffer.operand(0), block) == 1) {
                    soleWays.add(let.target());
                }
            }
        }
    }

    /** What a statement gives to a routine or to the support library, which may write it. */
    private static Stream<Expr> handedOn(Statement statement) {
        return statement instanceof Statement.Call call
                ? call.arguments().stream()
                : Trees.expressions(statement).stream()
                        .flatMap(Trees::subexpressions)
                        .filter(part -> Exprs.isSupport(part) || Exprs.is(part, Primitive.FREE_BUFFER))
                        .flatMap(part -> ((Expr.Apply) part).operands().stream());
    }

    private static Stream<Expr> subscripts(List<Statement> body) {
        return Stream.concat(
                Trees.subexpressions(body)
                        .filter(part -> Exprs.is(part, Primitive.LOAD))
                        .map(load -> ((Expr.Apply) load).operand(1)),
                Trees.statements(body)
                        .flatMap(statement -> statement instanceof Statement.Store store
                                        && store.array().type() instanceof Type.Buffer
                                ? Stream.of(store.index())
                                : Stream.empty()));
    }

    /** How often a block mentions an array, other than to ask for its origin. */
    private static long waysTo(Expr array, List<Statement> block) {
        return Trees.subexpressions(block)
                .mapToLong(part -> part.equals(array)
                        ? 1
                        : Exprs.is(part, Primitive.ORIGIN)
                                        && ((Expr.Apply) part).operand(0).equals(array)
                                ? -1
                                : 0)
                .sum();
    }

    /** Whether a subscript is the index plus at most a variable and a small constant, and so the same in 64 bits. */
    private static boolean movesWith(Expr subscript, Variable index) {
        Expr rest = subscript;
        if (rest instanceof Expr.Apply sum
                && (Exprs.is(sum, Primitive.ADD) || Exprs.is(sum, Primitive.SUBTRACT))
                && Math.abs(Exprs.valueOf(sum.operand(1)).orElse(Long.MAX_VALUE)) <= LARGEST_OFFSET) {
            rest = sum.operand(0);
        }
        if (rest instanceof Expr.Apply sum && Exprs.is(sum, Primitive.ADD) && sum.operand(1) instanceof Variable) {
            rest = sum.operand(0);
        }
        return rest.equals(index);
    }

    /** Whether a loop stores only to arrays under construction, each at one moving subscript, where alone it reads them. */
    boolean isIndependent(Statement.For loop) {
        Map<Expr, Expr> places = new HashMap<>();
        for (Statement statement : Trees.statements(loop.body()).toList()) {
            if (statement instanceof Statement.Store store) {
                if (!ofArrays.contains(store.array())
                        || !movesWith(store.index(), loop.index())
                        || places.put(store.array(), store.index()) != null) {
                    return false;
                }
            } else if (statement instanceof Statement.Call
                    || statement instanceof Statement.For
                    || statement instanceof Statement.While) {
                return false;
            }
        }
        return !places.isEmpty()
                && Trees.subexpressions(loop.body())
                        .allMatch(part -> !(part instanceof Expr.Apply read)
                                || (Exprs.is(read, Primitive.LOAD)
                                        ? Exprs.same(
                                                places.getOrDefault(read.operand(0), read.operand(1)), read.operand(1))
                                        : read.operation() instanceof Primitive primitive
                                                && !primitive.canFault(read.operands())));
    }

    boolean isWide(Expr subscript) {
        return Trees.free(subscript).stream().anyMatch(index -> isCounter(index) && movesWith(subscript, index));
    }

    boolean isCounter(Variable variable) {
        return counters.contains(variable);
    }

    boolean isWritten(Variable buffer) {
        return written.contains(buffer);
    }

    boolean isSoleWay(Variable buffer) {
        return isWritten(buffer) && soleWays.contains(buffer);
    }
}
