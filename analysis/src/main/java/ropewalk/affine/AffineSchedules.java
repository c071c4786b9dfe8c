package ropewalk.affine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.schedule.Schedule.Role;
import ropewalk.schedule.Strategy;
import ropewalk.scop.Scop;

/** The affine schedules of the textbooks, with no tiles: a partition if there is one, and else loops that synchronise. */
public final class AffineSchedules {
    private AffineSchedules() {}

    public static Attempt of(Scop scop, Nest region, Threads threads) {
        List<Schedule> parts = new ArrayList<>();
        OuterLoops outer = new OuterLoops(threads, new PointGrain(), false);
        boolean partitioned = false;
        for (Nest island : region.islands()) {
            List<Row> rows = spreading(island, Partition.rowsOf(island));
            if (rows.isEmpty()) {
                parts.add(outer.around(island));
            } else {
                partitioned = true;
                List<String> texts = rows.stream().map(island::text).toList();
                threads.say(
                        island, "instances go to thread (" + String.join(", ", texts) + "), and no two threads meet");
                parts.add(slices(island, rows, Manner.PARALLEL));
            }
        }
        Schedule tree = Schedule.sequence(parts);
        if (!tree.isParallel()) {
            return new Attempt.Refused(
                    Strategy.AFFINE,
                    "affine partition",
                    "no affine order has a parallel loop that is worth a barrier"
                            + region.edges().stream()
                                    .filter(edge -> edge.dependence().isCarried())
                                    .findFirst()
                                    .map(edge -> ", given " + edge)
                                    .orElse(""));
        }
        String method = outer.ways().contains(OuterLoops.Way.WAVEFRONT)
                ? "affine wavefronts"
                : partitioned && outer.ways().isEmpty() ? "affine partition" : "affine schedule with barriers";
        return new Attempt.Scheduled(Strategy.AFFINE, method, scop, tree, List.of(), threads.explanation());
    }

    /**
     * Deals out the values of the user's row of C, which has a coefficient for each of a nest's loops from the outermost.
     * Loops of the source that the row does not mention stay outside the parallel loop as far as they must.
     */
    public static Attempt decomposed(Scop scop, Nest region, List<Long> coefficients, Threads threads, Grain grain) {
        List<Edge> crossing = new ArrayList<>();
        Schedule tree = decomposed(region, coefficients, threads, grain, crossing);
        String method = "the given decomposition";
        if (!crossing.isEmpty()) {
            return new Attempt.Refused(
                    Strategy.AFFINE, method, crossing.get(0) + " joins instances that it puts apart");
        }
        return tree.isParallel()
                ? new Attempt.Scheduled(Strategy.AFFINE, method, scop, tree, List.of(), threads.explanation())
                : new Attempt.Refused(Strategy.AFFINE, method, "it gives every instance to one processor");
    }

    private static Schedule decomposed(
            Nest nest, List<Long> coefficients, Threads threads, Grain grain, List<Edge> crossing) {
        List<Schedule> parts = new ArrayList<>();
        for (Nest part : nest.components()) {
            Row row = Row.of(part.statements(), statement -> {
                long[] form = new long[statement.width()];
                for (int depth = 0; depth < Math.min(statement.depth(), coefficients.size()); depth++) {
                    form[statement.column(depth)] = coefficients.get(depth);
                }
                return form;
            });
            Optional<Edge> across =
                    part.edges().stream().filter(edge -> !edge.isLevelIn(row)).findFirst();
            if (spreading(part, List.of(row)).isEmpty()) {
                parts.add(grain.onOneThread(part));
            } else if (across.isEmpty()) {
                threads.say(part, "the values of " + part.text(row) + " run in parallel");
                parts.add(part.loop(part.name(row), Role.POINT, Manner.PARALLEL, grain.onOneThread(part.inside(row))));
            } else {
                parts.add(SourceLoops.carrier(part, inner -> {
                    if (spreading(inner, List.of(row)).isEmpty()) {
                        crossing.add(across.get());
                    }
                    return decomposed(inner, coefficients, threads, grain, crossing);
                }));
            }
        }
        return Schedule.sequence(parts);
    }

    /** The rows, unless the first leaves all the instances of a deepest statement on one thread. */
    private static List<Row> spreading(Nest nest, List<Row> rows) {
        return !rows.isEmpty()
                        && nest.deepest().stream()
                                .allMatch(each ->
                                        nest.directions(each).moving(rows.get(0).at(each)) >= 0)
                ? rows
                : List.of();
    }

    private static Schedule slices(Nest nest, List<Row> rows, Manner manner) {
        if (rows.isEmpty()) {
            return new PointGrain().onOneThread(nest);
        }
        Row row = rows.get(0);
        Statement lead = nest.lead();
        boolean ownLoop = Stream.of(nest.name(row), "-" + nest.name(row)).anyMatch(nest.text(row)::equals);
        // Further rows become loops only while that leaves the source's inner loops inside them.
        List<Row> rest = rows.subList(1, rows.size());
        Nest inner = nest.inside(row);
        boolean next = !rest.isEmpty() && lead.innermostIn(rest.get(0).at(lead)) == lead.depth() - inner.freedom(lead);
        return nest.loop(
                ownLoop ? nest.name(row) : "thread",
                Role.SLICE,
                manner,
                slices(inner, next ? rest : List.of(), Manner.INDEPENDENT));
    }
}
