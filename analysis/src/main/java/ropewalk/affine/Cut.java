package ropewalk.affine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ropewalk.schedule.Schedule;
import ropewalk.sets.Affine;
import ropewalk.sets.Frame;

/**
 * A nest in three parts, by where a row lies against a place that the open loops fix. If no dependence runs against the
 * row, the parts can run in turn. A part may have no statements.
 */
public record Cut(Nest below, Nest at, Nest above) {
    /**
     * Iteration splitting: if all that a row carries starts or ends at one of its values, as in {@code x[i] /= x[k]},
     * then it is parallel on either side of that value.
     */
    public static Optional<Cut> atPivot(Nest nest, Row row) {
        Optional<Edge> carried =
                nest.edges().stream().filter(edge -> !edge.isLevelIn(row)).findFirst();
        if (carried.isEmpty()) {
            return Optional.empty();
        }
        Edge edge = carried.get();
        List<Function<Row, long[]>> ends = List.of(edge::atSource, edge::atSink);
        return ends.stream()
                .flatMap(end -> asFixed(nest, row, List.of(edge.pairs()), end).stream())
                .map(pivot -> around(nest, row.plus(-1, pivot), row, pivot, Affine.of(0), 1))
                .filter(cut -> !cut.below.statements().isEmpty()
                        || !cut.above.statements().isEmpty())
                .filter(cut -> cut.below.isParallel(row) && cut.above.isParallel(row))
                .findFirst();
    }

    /**
     * Sets apart a statement that lies on a diagonal, where one row is a fixed distance from another.
     *
     * @param blocked a row whose tile an open loop has chosen
     * @param start the first value of that tile
     */
    public static Optional<Cut> atDiagonal(Nest nest, Statement thin, Row row, Row blocked, Affine start, int size) {
        return asFixed(nest, row.plus(-1, blocked), nest.instances(thin), each -> each.at(thin))
                .map(offset -> row.plus(-1, offset))
                .map(shifted -> around(nest, shifted, shifted, blocked, start, size));
    }

    /** Schedules the parts that have statements, the middle one by a rule of its own. */
    public Schedule inTurn(Function<Nest, Schedule> side, Function<Nest, Schedule> middle) {
        List<Schedule> parts = new ArrayList<>();
        if (!below.statements().isEmpty()) {
            parts.add(side.apply(below));
        }
        parts.add(middle.apply(at));
        if (!above.statements().isEmpty()) {
            parts.add(side.apply(above));
        }
        return Schedule.sequence(parts);
    }

    /** Cuts where {@code place} is in a range, outside which {@code row} is on that side of {@code other}. */
    private static Cut around(Nest nest, Row place, Row row, Row other, Affine start, int size) {
        Row negated = place.times(-1);
        return new Cut(
                nest.where(negated, start.plus(-1)).knowing(other, row),
                nest.where(place, start.negate()).where(negated, start.plus(size - 1)),
                nest.where(place, start.plus(size).negate()).knowing(row, other));
    }

    /** A combination of the fixed rows, the parameters and 1 that equals a row at all the points of some frames. */
    private static Optional<Row> asFixed(Nest nest, Row row, List<Frame> frames, Function<Row, long[]> form) {
        List<Row> terms = new ArrayList<>(List.of(row));
        terms.addAll(nest.fixed());
        for (int column = 0; column < nest.lead().column(0); column++) {
            terms.add(Row.invariant(nest.statements(), column));
        }
        List<long[]> forms = terms.stream().map(form).toList();
        Directions relations = Directions.all(terms.size());
        for (Frame frame : frames) {
            for (long[] generator : frame.generators()) {
                relations = relations.holding(forms.stream()
                        .mapToLong(each -> Frame.dot(each, generator))
                        .toArray());
            }
        }
        return relations.basis().stream()
                .filter(weights -> weights[0] == 1)
                .findFirst()
                .map(weights -> {
                    Row sum = row.times(0);
                    for (int k = 1; k < weights.length; k++) {
                        sum = sum.plus(-weights[k], terms.get(k));
                    }
                    return sum;
                });
    }
}
