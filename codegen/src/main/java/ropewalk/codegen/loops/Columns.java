package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Reads the columns of a grid from copies. Where iteration i of a loop has an inner loop that goes down column i + c, a
 * strip of columns is first copied in one pass over the rows. No iteration moves, and a copy has the bounds of the grid,
 * so it faults just where the grid would.
 */
final class Columns {
    private static final int STRIP = 32;

    private record Column(Variable grid, Expr offset) {}

    private final InnerLoop outer;
    private final Map<Variable, Expr> lets = new HashMap<>();
    private final Map<Column, Variable> copies = new LinkedHashMap<>();

    /** For each grid, about how many of its rows an iteration reads. */
    private final Map<Variable, Expr> reads = new LinkedHashMap<>();

    private Columns(Statement.For loop) {
        this.outer = new InnerLoop(loop);
    }

    /** The loop with copies and the one without both go through {@code pass}. */
    static Optional<List<Statement>> apply(Statement.For loop, Function<Statement.For, List<Statement>> pass) {
        Columns columns = new Columns(loop);
        if (!InnerLoop.isCounted(loop)
                || !columns.outer.isSteady(loop.low())
                || !columns.outer.isSteady(loop.high())
                || Trees.statements(loop.body()).anyMatch(Statement.Call.class::isInstance)) {
            return Optional.empty();
        }
        List<Statement> body = columns.block(loop.body());
        return columns.copies.isEmpty() ? Optional.empty() : Optional.of(columns.inStrips(body, pass));
    }

    private List<Statement> block(List<Statement> block) {
        List<Statement> out = new ArrayList<>();
        for (Statement statement : block) {
            if (statement instanceof Statement.Let let && let.target().type() == Type.Scalar.INTEGER) {
                Expr value = Trees.substitute(let.value(), lets);
                if (Exprs.isHarmless(value) && Trees.subexpressions(value).count() <= 40) {
                    lets.put(let.target(), value);
                }
            }
            out.add(
                    statement instanceof Statement.For inner
                            ? fromCopies(inner)
                            : statement instanceof Statement.If ? Rewrite.blocks(statement, this::block) : statement);
        }
        return out;
    }

    private Statement fromCopies(Statement.For inner) {
        Expr length = Trees.substitute(Exprs.subtract(inner.high(), inner.low()), lets);
        if (!InnerLoop.isScalarWork(inner.body())
                || !outer.isSteady(Trees.substitute(length, Map.of(outer.index(), outer.low())))) {
            return inner;
        }
        InnerLoop down = new InnerLoop(inner);
        Map<Variable, Expr> rows = new HashMap<>();
        Trees.statements(inner.body()).forEach(statement -> {
            if (statement instanceof Statement.Let let
                    && Exprs.isCounted(let.target().type())) {
                rows.put(let.target(), let.value());
            }
        });
        List<Statement> body = Rewrite.allExpressions(
                inner.body(), held -> Rewrite.bottomUp(held, part -> fromCopy(part, rows, down, length)));
        return new Statement.For(inner.index(), inner.low(), inner.high(), inner.step(), body);
    }

    private Expr fromCopy(Expr part, Map<Variable, Expr> rows, InnerLoop down, Expr length) {
        if (!(part instanceof Expr.Apply read)
                || !Exprs.is(read, Primitive.ELEMENT)
                || !(read.type() == Type.Scalar.INTEGER || Exprs.isFloating(read.type()))
                || !(Trees.substitute(read.operand(0), rows) instanceof Expr.Apply row)
                || !Exprs.is(row, Primitive.ELEMENT)
                || !(row.operand(0) instanceof Variable grid)
                || !staysAsItIs(grid)
                || down.isInvariant(row.operand(1))
                || Trees.reads(row.operand(1), Trees.assigned(down.body()))) {
            return part;
        }
        return outer.offset(Trees.substitute(read.operand(1), lets))
                .<Expr>map(offset -> {
                    reads.putIfAbsent(grid, length);
                    Variable copy = copies.computeIfAbsent(
                            new Column(grid, Exprs.withoutSpans(offset)),
                            any -> new Variable(grid.name() + "Column", row.type()));
                    return Exprs.element(copy, row.operand(1), row.span());
                })
                .orElse(part);
    }

    private boolean staysAsItIs(Variable grid) {
        return outer.isSteady(grid)
                && !outer.isStored(grid)
                && Trees.subexpressions(outer.body())
                        .noneMatch(part -> Exprs.isSupport(part) && Trees.reads(part, Set.of(grid)));
    }

    private List<Statement> inStrips(List<Statement> body, Function<Statement.For, List<Statement>> pass) {
        Statement strips = Strips.tiles(outer.index().name(), outer.low(), outer.high(), STRIP, (first, last) -> {
            List<Statement> statements = new ArrayList<>();
            Map<Variable, Variable> ofGrids = new HashMap<>();
            reads.keySet().forEach(grid -> ofGrids.put(grid, strip(grid, first, last, statements)));
            List<Statement> fast = new ArrayList<>(body);
            Expr areCopied = Exprs.TRUE;
            for (Map.Entry<Column, Variable> copy : copies.entrySet()) {
                Variable strip =
                        Objects.requireNonNull(ofGrids.get(copy.getKey().grid()));
                Expr offset = copy.getKey().offset();
                areCopied = Exprs.and(
                        areCopied, Expr.Apply.of(Primitive.COVERS, Type.Scalar.BOOLEAN, strip, first, last, offset));
                fast.add(
                        0,
                        new Statement.Let(
                                copy.getValue(), Exprs.element(strip, Exprs.add(outer.index(), offset), Span.NONE)));
            }
            statements.add(new Statement.If(
                    areCopied,
                    pass.apply(outer.copy(first, last, fast)),
                    pass.apply(outer.copy(first, last, outer.body()))));
            return statements;
        });
        return List.of(
                new Statement.Comment("Copy a strip of columns at a time, and read along the copies.", Span.NONE),
                strips);
    }

    private Variable strip(Variable grid, Variable first, Variable last, List<Statement> onto) {
        List<Expr> offsets = copies.keySet().stream()
                .filter(column -> column.grid().equals(grid))
                .map(Column::offset)
                .toList();
        Variable strip = new Variable(grid.name() + "Columns", grid.type());
        List<Expr> arguments = List.of(
                grid,
                Exprs.add(first, offsets.stream().reduce(Exprs::minimum).orElseThrow()),
                Exprs.add(last, offsets.stream().reduce(Exprs::maximum).orElseThrow()),
                Trees.substitute(Objects.requireNonNull(reads.get(grid)), Map.of(outer.index(), last)));
        onto.add(new Statement.Let(
                strip, new Operation.Support("columns").on(Operation.Support.RANK, arguments, grid.type(), Span.NONE)));
        return strip;
    }
}
