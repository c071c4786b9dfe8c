package ropewalk.codegen.scop;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Extent;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Ordering;
import ropewalk.sets.Relation;
import ropewalk.sets.Scan;
import ropewalk.sets.Scanner;
import ropewalk.types.Type;

/** Writes loops over sets, and their extents, given the values of their parameters. All its results are LONG. */
public final class SetLowering {
    /** Both ends are included. */
    public record Interval(Expr low, Expr high) {}

    private final Bindings bindings;

    public SetLowering(Function<String, Expr> parameters) {
        this.bindings = new Bindings(new Symbols(), parameters, Map.of(), Map.of());
    }

    public static SetLowering of(Scop scop) {
        return new SetLowering(name -> Objects.requireNonNull(scop.parameters().get(name), name));
    }

    public Symbols symbols() {
        return bindings.symbols();
    }

    Bindings bindings(Scanner.Code<?, ?> code, List<Expr> given) {
        return bindings.restarted(code.floors(), given);
    }

    /** Encloses one dimension of a set, unless it is unbounded. */
    public Optional<Interval> extent(IntegerSet set, int dimension) {
        return Extent.of(set, dimension)
                .map(extent -> new Interval(bindings.lower(extent.lower()), bindings.upper(extent.upper())));
    }

    /** The least and the greatest point in some bounded sets of one dimension, which are 0 and −1 where all are empty. */
    Optional<Interval> ends(List<IntegerSet> lines) {
        return onlyPoint(end(lines, IntegerSet::lexicographicMinimum), 0)
                .flatMap(low -> onlyPoint(end(lines, IntegerSet::lexicographicMaximum), -1)
                        .map(high -> new Interval(low, high)));
    }

    /** Each set's own end is a formula in the parameters, and comparing those keeps it so. */
    private static IntegerSet end(List<IntegerSet> lines, UnaryOperator<IntegerSet> optimum) {
        return optimum.apply(lines.stream()
                .map(optimum)
                .reduce(IntegerSet::union)
                .orElseThrow()
                .coalesce());
    }

    private Optional<Expr> onlyPoint(IntegerSet point, long otherwise) {
        Ordering<String, IntegerSet> noLoops = new Ordering.Leaf<>(point, Relation.of(point, 1));
        List<Statement> cases = lower(
                Scanner.scan(noLoops, List.of()),
                List.of(),
                found -> List.of(new Statement.Perform(found.get(0))),
                index -> {});
        return Trees.statements(cases).anyMatch(Statement.For.class::isInstance)
                ? Optional.empty()
                : Optional.of(chosen(cases, Exprs.constant(Type.Scalar.LONG, otherwise)));
    }

    /** The value that one of some tests and values leads to. */
    private static Expr chosen(List<Statement> cases, Expr otherwise) {
        if (cases.isEmpty()) {
            return otherwise;
        }
        Expr rest = chosen(cases.subList(1, cases.size()), otherwise);
        if (!(cases.get(0) instanceof Statement.If choice)) {
            return ((Statement.Perform) cases.get(0)).effect();
        }
        Expr then = chosen(choice.then(), rest);
        Expr other = chosen(choice.otherwise(), rest);
        return then.equals(other) ? then : Exprs.choose(choice.condition(), then, other);
    }

    public Expr length(Interval interval) {
        Symbols symbols = symbols();
        return symbols.expression(symbols.form(interval.high())
                .minus(symbols.form(interval.low()))
                .plus(1));
    }

    /** Visits, in lexicographic order, the points whose first coordinates are given. The visitor gets the others. */
    public List<Statement> scan(IntegerSet set, List<Expr> given, Function<List<Expr>, List<Statement>> visitor) {
        return lower(Scanner.scan(set, given.size()), given, visitor, index -> {});
    }

    /** Visits all points, with loops of these names, and reports the index of each outermost loop. */
    List<Statement> scanDealt(
            IntegerSet set,
            List<String> names,
            Function<List<Expr>, List<Statement>> visitor,
            Consumer<Variable> outermost) {
        return lower(Scanner.scan(IntegerSet.universe(names).intersect(set), 0), List.of(), visitor, outermost);
    }

    private List<Statement> lower(
            Scanner.Code<String, IntegerSet> code,
            List<Expr> given,
            Function<List<Expr>, List<Statement>> visitor,
            Consumer<Variable> outermost) {
        ScanLowering<String, IntegerSet> lowering = new ScanLowering<>() {
            private boolean inLoop;

            @Override
            String name(String dimension) {
                return dimension.replace("'", "");
            }

            @Override
            List<Statement> visit(IntegerSet tag, List<Affine> point) {
                return visitor.apply(point.stream()
                        .skip(given.size())
                        .map(symbols()::expression)
                        .toList());
            }

            @Override
            List<Statement> loop(Scan.For<String, IntegerSet> loop, Bindings around) {
                boolean first = !inLoop;
                inLoop = true;
                Statement.For counted = counted(loop, around);
                if (first) {
                    inLoop = false;
                    outermost.accept(counted.index());
                }
                return List.of(counted);
            }
        };
        return lowering.block(code.statements(), bindings(code, given));
    }
}
