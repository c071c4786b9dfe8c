package ropewalk.codegen.scop;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import ropewalk.ir.Expr;
import ropewalk.ir.Statement;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Extent;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Ordering;
import ropewalk.sets.Scan;
import ropewalk.sets.Scanner;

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

    public Expr length(Interval interval) {
        Symbols symbols = symbols();
        return symbols.expression(
                symbols.form(interval.high()).minus(symbols.form(interval.low())).plus(1));
    }

    /** Visits, in lexicographic order, the points whose first coordinates are given. The visitor gets the others. */
    public List<Statement> scan(IntegerSet set, List<Expr> given, Function<List<Expr>, List<Statement>> visitor) {
        return scan(set, given, Ordering.Shape.FREE, visitor, UnaryOperator.identity());
    }

    /** The first loop has a shape, and passes through {@code outermost}. */
    List<Statement> scan(
            IntegerSet set,
            List<Expr> given,
            Ordering.Shape shape,
            Function<List<Expr>, List<Statement>> visitor,
            UnaryOperator<List<Statement>> outermost) {
        Scanner.Code<String, IntegerSet> code = Scanner.scan(set, given.size(), shape);
        ScanLowering<String, IntegerSet> lowering = new ScanLowering<>() {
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
                List<Statement> plain = super.loop(loop, around);
                return loop.depth() == given.size() ? outermost.apply(plain) : plain;
            }
        };
        return lowering.block(code.statements(), bindings(code, given));
    }
}
