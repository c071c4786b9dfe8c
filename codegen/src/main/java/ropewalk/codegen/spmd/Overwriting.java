package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Shape;
import ropewalk.source.Span;

/** Finds whether a nest can build each row in place of that of an operand, and rewrites the row to do so. */
final class Overwriting {
    private final Nest nest;
    private final Variable operand;
    private final Variable outer;
    private final Statement.Forall inner;
    private final Set<Variable> local;
    private final Variable row;
    private final Map<Expr, Variable> readBeforehand = new LinkedHashMap<>();
    private final Map<Variable, Expr> rowNames = new HashMap<>();

    private Overwriting(Nest nest, Variable operand) {
        this.nest = nest;
        this.operand = operand;
        this.outer = nest.spine().root().index();
        this.inner = nest.spine().innermost();
        this.local = Trees.bound(nest.spine().root().body());
        this.row = new Variable("row", Exprs.elementType(operand.type()));
    }

    static Optional<Overwrite> of(Nest nest, Variable operand) {
        List<Output> outputs = nest.spine().outputs();
        Statement.Forall inner = nest.spine().innermost();
        if (nest.depth() != 2
                || Shape.rankOf(operand.type()) != 2
                || outputs.size() != 1
                || !outputs.get(0).target().type().equals(operand.type())
                || !Trees.statements(inner.body()).allMatch(Overwriting::isSimple)) {
            return Optional.empty();
        }
        return new Overwriting(nest, operand).overwrite();
    }

    /** A body with loops gains more from the passes that an update in place would rule out. */
    private static boolean isSimple(Statement statement) {
        return !(statement instanceof Statement.Call)
                && (statement instanceof Statement.If || Trees.blocks(statement).isEmpty());
    }

    private Optional<Overwrite> overwrite() {
        Output output = nest.spine().outputs().get(0);
        List<Statement> element = new ArrayList<>(inner.body());
        element.add(new Statement.Store(row, inner.index(), output.term().value()));
        List<Statement> body = new ArrayList<>(nest.spine().statementsAt(0));
        body.add(new Statement.For(inner.index(), inner.low(), inner.high(), 1, element));
        List<Statement> unnamed = Rewrite.statements(body, this::withoutOwnRow);
        List<Statement> rewritten = Rewrite.allExpressions(
                Trees.substitute(unnamed, rowNames), held -> Rewrite.bottomUp(held, this::inRow));
        long mentions = Trees.subexpressions(rewritten).filter(operand::equals).count();
        if (mentions != Trees.subexpressions(rewritten).filter(this::isFixedRow).count()
                || !isSteady(inner.low())
                || !isSteady(inner.high())) {
            return Optional.empty();
        }
        List<Statement.Let> beforehand = new ArrayList<>();
        readBeforehand.forEach(
                (column, value) -> beforehand.add(new Statement.Let(value, Exprs.element(row, column, Span.NONE))));
        Expr possible = readBeforehand.keySet().stream()
                .map(column -> Exprs.and(Exprs.lessEqual(inner.low(), column), Exprs.lessEqual(column, inner.high())))
                .reduce(Exprs.TRUE, Exprs::and);
        return Optional.of(new Overwrite(operand, possible, row, beforehand, rewritten));
    }

    /** The row is known to exist, so a let that only names it can go. */
    private List<Statement> withoutOwnRow(Statement statement) {
        if (statement instanceof Statement.Let let && isOwnRow(let.value())) {
            rowNames.put(let.target(), let.value());
            return List.of();
        }
        return List.of(statement);
    }

    private Expr inRow(Expr part) {
        if (!(part instanceof Expr.Apply read) || !Exprs.is(read, Primitive.ELEMENT) || !isOwnRow(read.operand(0))) {
            return part;
        }
        Expr column = read.operand(1);
        if (column.equals(inner.index())) {
            return read.with(List.of(row, column));
        }
        return isSteady(column)
                ? readBeforehand.computeIfAbsent(Exprs.withoutSpans(column), any -> new Variable("before", read.type()))
                : part;
    }

    private boolean isOwnRow(Expr part) {
        return rowIndex(part).filter(outer::equals).isPresent();
    }

    private boolean isFixedRow(Expr part) {
        return rowIndex(part)
                .filter(index -> !Trees.reads(index, local) && !Trees.reads(index, Set.of(outer)))
                .isPresent();
    }

    private Optional<Expr> rowIndex(Expr part) {
        return part instanceof Expr.Apply read
                        && Exprs.is(read, Primitive.ELEMENT)
                        && read.operand(0).equals(operand)
                ? Optional.of(read.operand(1))
                : Optional.empty();
    }

    private boolean isSteady(Expr expression) {
        return Exprs.isHarmless(expression) && !Trees.reads(expression, local);
    }
}
