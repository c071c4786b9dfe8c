package ropewalk.tiling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import ropewalk.affine.Band;
import ropewalk.affine.Cut;
import ropewalk.affine.Nest;
import ropewalk.affine.PointGrain;
import ropewalk.affine.Row;
import ropewalk.affine.SourceLoops;
import ropewalk.affine.Threads;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Scop;

/**
 * Orders the loops inside a tile, in the manner of Allen and Kennedy's vectoriser. Statements are distributed as soon as
 * their dependences allow, and each component keeps for last the row that makes its best innermost loop.
 */
final class PointLoops {
    private final Scop scop;
    private final Threads threads;

    PointLoops(Scop scop, Threads threads) {
        this.scop = scop;
        this.threads = threads;
    }

    Schedule of(Nest nest) {
        return of(nest, true);
    }

    private Schedule of(Nest nest, boolean jamming) {
        List<Nest> groups = new ArrayList<>();
        for (Nest component : nest.components()) {
            Optional<Nest> both =
                    groups.isEmpty() ? Optional.empty() : fused(nest, groups.get(groups.size() - 1), component);
            both.ifPresentOrElse(fused -> groups.set(groups.size() - 1, fused), () -> groups.add(component));
        }
        return Schedule.sequence(
                groups.stream().map(group -> loops(group, jamming)).toList());
    }

    /** Neighbours in one loop of the source stay together, unless that spoils the innermost loop of either. */
    private Optional<Nest> fused(Nest nest, Nest first, Nest second) {
        Nest both = nest.only(Stream.concat(first.statements().stream(), second.statements().stream())
                .toList());
        if (both.freedom() == 0 || both.deepest().size() < both.statements().size()) {
            return Optional.empty();
        }
        return Band.asWritten(both)
                .map(band -> {
                    InnerLoop together = inner(both, band);
                    return Stream.of(first, second)
                            .map(part -> inner(part, band))
                            .allMatch(alone -> alone.row() == together.row()
                                    && alone.independent() == together.independent()
                                    && alone.vectorises() == together.vectorises());
                })
                .filter(harmless -> harmless)
                .map(harmless -> both);
    }

    private Schedule loops(Nest nest, boolean jamming) {
        if (nest.isLeaf()) {
            return nest.leaves();
        }
        Function<Nest, Schedule> body = inside -> of(inside, jamming);
        Band band = Band.plainest(nest);
        if (band.rows().isEmpty()) {
            return SourceLoops.carrier(nest, body);
        }
        if (!band.complete()) {
            // A row that carries dependences may break the component up; the others can wait.
            Row row = band.rows().stream()
                    .filter(each -> !nest.isParallel(each))
                    .min(Comparator.comparing(each -> innerCost(nest.inside(each))))
                    .orElse(band.rows().get(0));
            return PointGrain.loop(nest, row, body);
        }
        InnerLoop inner = inner(nest, band);
        Optional<Cut> cut = jamming && inner.vectorises() ? Cut.atPivot(nest, inner.row()) : Optional.empty();
        if (cut.isPresent()) {
            return cut.get().inTurn(body, pivot -> of(pivot, false));
        }
        Jam jam = jamming ? Jam.of(scop, threads.extents(), nest, band, inner) : Jam.NONE;
        List<Row> jammed = jam.rows();
        Optional<Row> outer = band.rows().stream()
                .filter(row -> row != inner.row() && !jammed.contains(row))
                .findFirst();
        if (outer.isPresent()) {
            return PointGrain.loop(nest, outer.get(), body);
        }
        if (jammed.isEmpty()) {
            return PointGrain.loop(nest, inner.row(), body);
        }
        RegisterBlocks blocks = new RegisterBlocks(nest, inner, jam);
        threads.say(
                nest.only(nest.deepest()),
                "the loop over " + nest.name(inner.row()) + " is innermost"
                        + (inner.vectorises() ? ", in vectors," : "") + " and runs " + blocks.text() + " at once");
        return blocks.loops(rest -> of(rest, false));
    }

    /** Of the best innermost loop for the lead statement, if one band holds all its loops. */
    private double innerCost(Nest nest) {
        return nest.components().stream()
                .filter(part -> part.statements().contains(nest.lead()) && part.freedom() > 0)
                .flatMap(part -> Stream.of(Band.plainest(part))
                        .filter(Band::complete)
                        .map(band -> inner(part, band).cost()))
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private InnerLoop inner(Nest nest, Band band) {
        return InnerLoop.best(scop, threads.extents(), nest, band);
    }
}
