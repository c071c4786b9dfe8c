package ropewalk.codegen.scop;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import ropewalk.ir.Expr;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Extent;
import ropewalk.sets.IntegerSet;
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
        return symbols.expression(symbols.form(interval.high())
                .minus(symbols.form(interval.low()))
                .plus(1));
    }

    /** Visits, in lexicographic order, the points whose first coordinates are given. The visitor gets the others. */
    public List<Statement> scan(IntegerSet set, List<Expr> given, Function<List<Expr>, List<Statement>> visitor) {
        return scan(set, given, visitor, index -> {});
    }

    /** Visits all points, and reports the index of each outermost loop. */
    List<Statement> scanDealt(
            IntegerSet set, Function<List<Expr>, List<Statement>> visitor, Consumer<Variable> outermost) {
        return scan(set, List.of(), visitor, outermost);
    }

    private List<Statement> scan(
            IntegerSet set,
            List<Expr> given,
            Function<List<Expr>, List<Statement>> visitor,
            Consumer<Variable> outermost) {
        Scanner.Code<String, IntegerSet> code = Scanner.scan(set, given.size());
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
