package ropewalk.tiling;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ropewalk.affine.Band;
import ropewalk.affine.Cut;
import ropewalk.affine.Nest;
import ropewalk.affine.Row;
import ropewalk.affine.Statement;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.schedule.Schedule.Role;
import ropewalk.sets.Affine;

/**
 * Unroll-and-jam: a few values of one or two rows run together inside the innermost loop. In a vector loop that saves
 * loads and stores of the elements that they share. In a recurrence it gives the processor several chains to overlap.
 */
final class RegisterBlocks {
    private static final int MOST_CUTS = 3;

    private final Nest nest;
    private final InnerLoop inner;
    private final List<Row> jammed;
    private final List<Integer> factors;
    private final Jam.Kind kind;

    RegisterBlocks(Nest nest, InnerLoop inner, Jam jam) {
        this.nest = nest;
        this.inner = inner;
        this.jammed = jam.rows();
        this.factors = jam.factors();
        this.kind = jam.kind();
    }

    /** Such as "4 values of i and 4 of k". */
    String text() {
        String first = factors.get(0) + " values of " + nest.name(jammed.get(0));
        return jammed.size() == 1 ? first : first + " and " + factors.get(1) + " of " + nest.name(jammed.get(1));
    }

    /** For a nest with no other rows left. What cannot be jammed is handed to {@code rolled}. */
    Schedule loops(Function<Nest, Schedule> rolled) {
        if (kind == Jam.Kind.WHOLE) {
            return within(nest, List.of(), 0, rolled);
        }
        Nest block = nest;
        List<Affine> starts = new ArrayList<>();
        for (int k = 0; k < jammed.size(); k++) {
            block = block.inside(jammed.get(k), factors.get(k));
            starts.add(block.counter().times(factors.get(k)));
        }
        Schedule loops = within(block, starts, MOST_CUTS, rolled);
        for (int k = jammed.size() - 1; k >= 0; k--) {
            loops = nest.loop(nest.name(jammed.get(k)) + "_block", Role.POINT, Manner.SEQUENTIAL, loops);
        }
        return loops;
    }

    private Schedule within(Nest block, List<Affine> starts, int cutsLeft, Function<Nest, Schedule> rolled) {
        int depth = jammed.size() + 1;
        List<Nest> components = block.components();
        if (block.statements().stream().allMatch(each -> block.freedom(each) == depth)
                && (components.size() == 1 || Band.asWritten(block).isPresent())
                && (!inner.vectorises() || block.isParallel(inner.row()))) {
            return kernel(block, rolled);
        }
        List<Schedule> parts = new ArrayList<>();
        for (Nest part : components) {
            if (part.freedom() < depth) {
                parts.add(rolled.apply(part));
            } else if (components.size() > 1) {
                parts.add(within(part, starts, cutsLeft, rolled));
            } else {
                parts.add(diagonal(part, starts)
                        .filter(cut -> cutsLeft > 0)
                        .map(cut -> cut.inTurn(side -> within(side, starts, cutsLeft - 1, rolled), rolled))
                        .orElseGet(() -> rolled.apply(part)));
            }
        }
        return Schedule.sequence(parts);
    }

    /** A statement with fewer loops, such as the division in LU, is in the way only where the block meets its diagonal. */
    private Optional<Cut> diagonal(Nest part, List<Affine> starts) {
        List<Row> rows = new ArrayList<>(List.of(inner.row()));
        rows.addAll(jammed);
        for (Statement thin : part.statements()) {
            for (int r = 0; r < rows.size() && part.freedom(thin) < part.freedom(); r++) {
                for (int k = r; k < jammed.size(); k++) {
                    Optional<Cut> cut =
                            Cut.atDiagonal(part, thin, rows.get(r), jammed.get(k), starts.get(k), factors.get(k));
                    if (cut.isPresent()) {
                        return cut;
                    }
                }
            }
        }
        return Optional.empty();
    }

    private Schedule kernel(Nest block, Function<Nest, Schedule> rolled) {
        Row along = inner.row();
        for (Row row : jammed) {
            // Copies of a recurrence overlap only if none waits for another, so each trails the one before it.
            if (!inner.independent() && !block.inside(inner.row()).isParallel(row)) {
                along = along.plus(1, row);
            }
        }
        Nest body = block.inside(along);
        Manner copies = kind == Jam.Kind.LANES && body.isParallel(jammed.get(0)) ? Manner.INDEPENDENT : Manner.UNROLLED;
        for (Row row : jammed) {
            body = body.inside(row);
        }
        Schedule loops = rolled.apply(body);
        for (int k = jammed.size() - 1; k >= 0; k--) {
            loops = block.loop(block.name(jammed.get(k)), Role.POINT, copies, loops);
        }
        Manner manner = block.isParallel(along) ? Manner.INDEPENDENT : Manner.SEQUENTIAL;
        return block.loop(block.name(inner.row()), Role.POINT, manner, loops);
    }
}
