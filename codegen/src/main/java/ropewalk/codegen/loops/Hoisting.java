package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * Checks a loop's subscripts once, before it. Invariant rows and elements are fetched in ways that cannot fault, and a
 * subscript that moves with the index is checked at the two ends. If all is well the loop runs on bare buffers; if not,
 * the original loop runs, and faults where it always would have.
 */
final class Hoisting {
    private static final Expr ZERO = Expr.Constant.of(0);

    private final InnerLoop loop;
    private final Operands operands;
    private final List<Statement> fetches = new ArrayList<>();
    private final Map<Expr, Variable> fetched = new HashMap<>();
    private final Map<Variable, Expr> replaced = new HashMap<>();
    private final Set<Expr> guards = new LinkedHashSet<>();
    /** That each fetched row exists, which need not be asked of a row that is known to cover something. */
    private final Map<Expr, Expr> rowGuards = new LinkedHashMap<>();

    private Hoisting(InnerLoop loop, Operands operands) {
        this.loop = loop;
        this.operands = operands;
    }

    static List<Statement> apply(InnerLoop loop, Operands operands) {
        return new Hoisting(loop, operands).hoist();
    }

    private List<Statement> hoist() {
        InnerLoop fast = new InnerLoop(loop.copy(loop.low(), loop.high(), block(loop.body())));
        Accesses accesses = new Accesses(fast);
        if (fetches.isEmpty() && accesses.all().isEmpty()) {
            return List.of(loop.loop());
        }
        accesses.checks().forEach(this::require);
        // Only a check of a range also shows that the range is not empty, which the loop on buffers needs.
        boolean hasGuards = !guards.isEmpty() || !rowGuards.isEmpty();
        if (accesses.checks().isEmpty()) {
            guards.add(Exprs.lessEqual(loop.low(), loop.high()));
        }
        List<Expr> all = new ArrayList<>(guards);
        all.addAll(rowGuards.values());
        List<Statement> statements = new ArrayList<>(fetches);
        statements.add(new Statement.If(
                all.stream().reduce(Exprs.TRUE, Exprs::and),
                Buffers.apply(fast, accesses, operands),
                hasGuards ? List.of(loop.loop()) : List.of()));
        return statements;
    }

    private void require(Expr.Apply covers) {
        guards.add(covers);
        rowGuards.remove(covers.operand(0));
    }

    private List<Statement> block(List<Statement> block) {
        List<Statement> kept = new ArrayList<>();
        for (Statement original : block) {
            if (original instanceof Statement.Let let) {
                Expr value = expression(let.value(), let.target().name());
                if (loop.isSteady(value)) {
                    replaced.put(
                            let.target(),
                            value instanceof Expr.Apply ? fetch(let.target().name(), value) : value);
                } else if (loop.offset(value).isPresent()) {
                    replaced.put(let.target(), value);
                } else {
                    kept.add(new Statement.Let(let.target(), value));
                }
            } else {
                kept.add(Rewrite.blocks(Rewrite.expressions(original, held -> expression(held, null)), this::block));
            }
        }
        return kept;
    }

    /** Replaces each invariant that could fault by a variable, which is right if the guards hold. */
    private Expr expression(Expr original, @Nullable String name) {
        if (original instanceof Variable variable) {
            return replaced.getOrDefault(variable, variable);
        }
        Expr expression = Rewrite.operands(original, operand -> expression(operand, null));
        if (!(expression instanceof Expr.Apply apply)
                || !apply.operands().stream().allMatch(loop::isSteady)
                || !loop.isInvariant(apply)
                || Exprs.isHarmless(apply)) {
            return Exprs.is(expression, Primitive.FIELD) && loop.isSteady(expression)
                    ? fetch(name != null ? name : "field", expression)
                    : expression;
        } else if (Exprs.is(apply, Primitive.DIVIDE) || Exprs.is(apply, Primitive.MODULO)) {
            Expr guard = Exprs.not(Exprs.equal(apply.operand(1), Exprs.constant(apply.type(), 0)));
            guards.add(Exprs.withoutSpans(guard));
            return fetch(name != null ? name : "value", Exprs.choose(guard, apply, Exprs.number(apply.type(), 0)));
        }
        return Exprs.is(apply, Primitive.ELEMENT) ? element(apply, name) : apply;
    }

    private Expr element(Expr.Apply element, @Nullable String name) {
        Expr array = element.operand(0);
        Expr index = element.operand(1);
        Expr.Apply covers = (Expr.Apply)
                Exprs.withoutSpans(Expr.Apply.of(Primitive.COVERS, Type.Scalar.BOOLEAN, array, index, index, ZERO));
        String base = array instanceof Variable variable ? variable.name() : "";
        if (element.type() instanceof Type.Scalar) {
            require(covers);
            return fetch(
                    name != null ? name : base + "Element",
                    Exprs.choose(covers, element, Exprs.number(element.type(), 0)));
        } else if (element.type() instanceof Type.ArrayOf && !loop.isStored(array)) {
            Expr peek = new Expr.Apply(Primitive.PEEK, element.operands(), element.type(), element.span());
            boolean known = fetched.containsKey(Exprs.withoutSpans(peek));
            Variable row = fetch(name != null ? name : base + rowName(index), peek);
            rowGuards.remove(array);
            if (!known) {
                rowGuards.put(row, covers);
            }
            return row;
        }
        return element;
    }

    /** The rows at i - 1, i and i + 1 read better with names that tell them apart. */
    private static String rowName(Expr index) {
        if (index instanceof Expr.Apply shifted
                && shifted.operands().size() == 2
                && shifted.operand(1) instanceof Expr.Constant) {
            return Exprs.is(index, Primitive.SUBTRACT) ? "Above" : Exprs.is(index, Primitive.ADD) ? "Below" : "Row";
        }
        return "Row";
    }

    private Variable fetch(String name, Expr value) {
        return fetched.computeIfAbsent(Exprs.withoutSpans(value), any -> {
            Variable variable = new Variable(name, value.type());
            fetches.add(new Statement.Let(variable, value));
            return variable;
        });
    }
}
