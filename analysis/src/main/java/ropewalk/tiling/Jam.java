package ropewalk.tiling;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.affine.Band;
import ropewalk.affine.Extents;
import ropewalk.affine.Nest;
import ropewalk.affine.Row;
import ropewalk.affine.Statement;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Frame;

/** The rows, none to two, that are worth running inside the innermost loop, and how many values of each at once. */
record Jam(List<Row> rows, List<Integer> factors, Kind kind) {
    enum Kind {
        BLOCKS,
        /** The row has no more values than that, so it needs no loop over blocks. */
        WHOLE,
        /**
         * The values are to fill a vector, not be written out. That pays for recurrences that divide, however far apart
         * their elements lie, since a vector of divisions takes about as long as one.
         */
        LANES
    }

    static final Jam NONE = new Jam(List.of(), List.of(), Kind.BLOCKS);

    private static final int SHORTEST_ROW = 16;
    private static final int LANES = 16;

    /** What the copies of a body may keep in registers throughout the loop, of the 32 that vector units now have. */
    private static final int MOST_INVARIANTS = 24;

    private static final int MOST_ACCESSES = 100;

    private static final List<List<Integer>> BLOCKS = List.of(List.of(4, 4), List.of(4, 2), List.of(2, 2));
    private static final List<List<Integer>> VECTORS = List.of(List.of(4), List.of(2));
    private static final List<List<Integer>> CHAINS = List.of(List.of(8), List.of(4), List.of(2));

    private record Element(Variable array, List<Optional<Affine>> subscripts) {}

    static Jam of(Scop scop, Extents extents, Nest nest, Band band, InnerLoop inner) {
        Statement lead = nest.lead();
        if (!inner.independent() && inner.leaps() == 0 && !isFloating(lead)) {
            return NONE;
        }
        long[] along = band.direction(nest, lead, inner.row());
        List<Row> candidates = band.rows().stream()
                .filter(row ->
                        row != inner.row() && extents.along(lead, band.direction(nest, lead, row)) >= SHORTEST_ROW)
                .toList();
        Optional<Jam> window = inner.vectorises() ? window(nest, band, inner) : Optional.empty();
        if (window.isPresent()) {
            return window.get();
        }
        List<Row> sharing = candidates.stream()
                .filter(row -> lead.accesses().stream()
                        .anyMatch(access -> Stride.of(scop, lead, access, along) != Stride.STILL
                                && Stride.of(scop, lead, access, band.direction(nest, lead, row)) == Stride.STILL))
                .toList();
        List<Row> others = candidates.stream()
                .filter(row -> !inner.vectorises() || overlaps(lead, band.direction(nest, lead, row)))
                .toList();
        List<Row> rows = sharing.isEmpty() ? last(others, 1) : last(sharing, 2);
        if (rows.isEmpty() || !nest.deepest().stream().allMatch(each -> isRegular(nest, each))) {
            return NONE;
        }
        List<Access> accesses = nest.deepest().stream()
                .filter(each -> each.loops().equals(lead.loops()))
                .flatMap(each -> each.accesses().stream())
                .filter(access -> !access.subscripts().isEmpty())
                .toList();
        long invariants = accesses.stream()
                .filter(access -> Stride.of(scop, lead, access, along) == Stride.STILL)
                .map(access -> new Element(access.array(), access.subscripts()))
                .distinct()
                .count();
        if (rows.size() == 1 && !inner.independent() && nest.deepest().stream().anyMatch(Jam::divides)) {
            return new Jam(rows, List.of(LANES), Kind.LANES);
        }
        return (rows.size() == 2 ? BLOCKS : inner.vectorises() ? VECTORS : CHAINS)
                .stream()
                        .filter(factors -> {
                            int copies = factors.stream().reduce(1, (a, b) -> a * b);
                            return copies * accesses.size() <= MOST_ACCESSES && copies * invariants <= MOST_INVARIANTS;
                        })
                        .findFirst()
                        .map(factors -> new Jam(rows, factors, Kind.BLOCKS))
                        .orElse(NONE);
    }

    /** A loop of a few iterations, whatever the sizes, as over the taps of a filter, is written out whole. */
    private static Optional<Jam> window(Nest nest, Band band, InnerLoop inner) {
        Statement lead = nest.lead();
        if (nest.statements().size() > 1 || !isRegular(nest, lead)) {
            return Optional.empty();
        }
        return band.rows().stream()
                .filter(row -> row != inner.row())
                .map(row -> new Jam(List.of(row), List.of(mostValues(nest, row)), Kind.WHOLE))
                .filter(jam -> jam.factors.get(0) > 1
                        && jam.factors.get(0)
                                < Math.min(
                                        SHORTEST_ROW,
                                        MOST_ACCESSES / (double) lead.accesses().size()))
                .reduce((outer, later) -> later);
    }

    /** That a row takes at the lead statement for any sizes; the largest int if there is no bound. */
    private static int mostValues(Nest nest, Row row) {
        DoubleSummaryStatistics values = new DoubleSummaryStatistics();
        for (Frame frame : nest.instances(nest.lead())) {
            for (long[] generator : frame.generators()) {
                long value = Frame.dot(row.at(nest.lead()), generator);
                if (generator[0] > 0) {
                    values.accept((double) value / generator[0]);
                } else if (value != 0) {
                    return Integer.MAX_VALUE;
                }
            }
        }
        return (int) (values.getMax() - values.getMin() + 1);
    }

    /** A chain of integer operations is too quick to be worth overlapping. */
    private static boolean isFloating(Statement statement) {
        return statement.accesses().stream()
                .anyMatch(access ->
                        access.writes() && Exprs.isFloating(access.cell().type()));
    }

    private static boolean divides(Statement statement) {
        return statement.members().stream()
                .flatMap(member -> member.body().stream())
                .flatMap(step -> Steps.expressions(step).stream())
                .anyMatch(Jam::divides);
    }

    private static boolean divides(Expr expression) {
        return expression instanceof Expr.Apply apply
                && ((Exprs.isFloating(apply.type())
                                && (Exprs.is(apply, Primitive.DIVIDE) || Exprs.is(apply, Primitive.SQRT)))
                        || apply.operands().stream().anyMatch(Jam::divides));
    }

    /** Whether several of the elements that an instance touches, and a third at least, are also the next one's. */
    private static boolean overlaps(Statement statement, long[] direction) {
        Map<String, Affine> next = new HashMap<>();
        for (int depth = 0; depth < statement.depth(); depth++) {
            String counter = statement.counters().get(depth);
            next.put(counter, Affine.variable(counter).plus(direction[statement.column(depth)]));
        }
        Set<Element> here = elements(statement, Map.of());
        long shared = elements(statement, next).stream().filter(here::contains).count();
        return shared > 1 && 3 * shared >= here.size();
    }

    private static Set<Element> elements(Statement statement, Map<String, Affine> counters) {
        return statement.accesses().stream()
                .filter(access ->
                        access.subscripts().stream().flatMap(Optional::stream).anyMatch(form -> !form.isConstant()))
                .map(access -> new Element(
                        access.array(),
                        access.subscripts().stream()
                                .map(subscript -> subscript.map(form -> form.substitute(counters)))
                                .toList()))
                .collect(Collectors.toSet());
    }

    /** Plain assignments over one convex set with no holes, so that most blocks are full. */
    private static boolean isRegular(Nest nest, Statement statement) {
        return nest.instances(statement).size() == statement.members().size()
                && nest.instances(statement).stream()
                        .allMatch(frame -> frame.rays().get(0).length == statement.width())
                && statement.members().stream()
                        .map(Instruction::body)
                        .flatMap(List::stream)
                        .allMatch(Step.Assign.class::isInstance);
    }

    private static List<Row> last(List<Row> rows, int count) {
        return rows.subList(Math.max(0, rows.size() - count), rows.size());
    }
}
