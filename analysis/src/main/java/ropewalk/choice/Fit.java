package ropewalk.choice;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.nest.Loop;
import ropewalk.nest.Nest;
import ropewalk.nest.Shape;
import ropewalk.source.Prose;

/**
 * Pins held against a nest.
 *
 * @param pins those that fit, with C widened to a column for every loop
 * @param misfits why each of the others does not
 */
public record Fit(Pins pins, List<String> misfits) {
    private static final long LARGEST_OFFSET = 1_000_000;

    /** Keeps the arithmetic on virtual processors far from overflow. */
    private static final long LARGEST_ENTRY = 100;

    public static Fit of(Nest nest, Pins wanted, int ranks) {
        List<String> misfits = new ArrayList<>();
        Matrix c = Optional.ofNullable(wanted.matrix())
                .filter(matrix -> accept(misfit(nest, matrix), misfits))
                .map(matrix -> matrix.slice(0, nest.loops().size()))
                .orElse(null);
        Pins pins = new Pins(c, null, wanted.mapping(), null, Map.of());
        if (wanted.grid() != null && accept(misfit(nest, pins, wanted.grid(), ranks), misfits)) {
            pins = pins.withGrid(wanted.grid());
        }
        if (wanted.offset() != null && accept(misfit("γ", wanted.offset(), rowsOf(nest, pins)), misfits)) {
            pins = pins.withOffset(wanted.offset());
        }
        for (Map.Entry<String, ArrayPins> entry : wanted.arrays().entrySet()) {
            Optional<Variable> array = arraysOf(nest)
                    .filter(one -> nest.nameOf(one).equalsIgnoreCase(entry.getKey()))
                    .findFirst();
            if (array.isEmpty()) {
                misfits.add("it has no array " + entry.getKey());
            } else if (accept(misfit(nest, pins, array.get(), entry.getValue()), misfits)) {
                pins = pins.withArray(nest.nameOf(array.get()), entry.getValue());
            }
        }
        return new Fit(pins, misfits);
    }

    /** The arrays that can be pinned: those that the nest reads, then those that it builds. */
    public static Stream<Variable> arraysOf(Nest nest) {
        return Stream.concat(
                nest.arrays().stream(),
                nest.results().keySet().stream()
                        .filter(array -> !nest.replay().terms().contains(array)));
    }

    private static boolean accept(Optional<String> misfit, List<String> misfits) {
        misfit.ifPresent(misfits::add);
        return misfit.isEmpty();
    }

    /** The number of rows of C, or 0 while the planner may still choose it. */
    private static int rowsOf(Nest nest, Pins pins) {
        if (pins.matrix() != null) {
            return pins.matrix().rows();
        }
        return pins.grid() != null ? pins.grid().dimensions() : nest.distributableDepth() == 1 ? 1 : 0;
    }

    private static Optional<String> misfit(Nest nest, Matrix c) {
        if (c.isZero() && c.columns() == 1) {
            return Optional.empty();
        } else if (c.columns() != nest.loops().size() && c.columns() != nest.depth()) {
            return Optional.of("C = " + c + " has " + Prose.count(c.columns(), "column")
                    + ", and needs one for each of the loops " + String.join(", ", nest.iterators()));
        } else if (!c.isIntegral()) {
            return Optional.of("C = " + c + " must hold integers");
        } else if (isTooLarge(c)) {
            return Optional.of("C = " + c + " has an entry beyond " + LARGEST_ENTRY);
        } else if (c.rows() > 4) {
            return Optional.of("C = " + c + " has more than 4 rows");
        }
        for (int column = nest.distributableDepth(); column < c.columns(); column++) {
            Loop loop = nest.loops().get(column);
            if (!c.isZeroColumn(column)) {
                return Optional.of("C = " + c + " must be 0 for " + loop.iterator() + ", as " + loop.whyLocal());
            }
        }
        return Optional.empty();
    }

    private static Optional<String> misfit(Nest nest, Pins pins, Grid grid, int ranks) {
        if (grid.size() != ranks) {
            return Optional.of("the grid " + grid + " has " + grid.size() + " ranks, and the run has " + ranks);
        } else if (pins.matrix() != null && pins.matrix().rows() != grid.dimensions()) {
            return Optional.of(
                    "the grid " + grid + " needs a C with " + grid.dimensions() + " rows, not " + pins.matrix());
        } else if (pins.matrix() == null && grid.dimensions() > Math.min(3, nest.distributableDepth())) {
            return Optional.of("the grid " + grid + " has more dimensions than there are loops to spread");
        }
        return Optional.empty();
    }

    private static Optional<String> misfit(String name, List<Long> offset, int rows) {
        if (offset.isEmpty() || (rows != 0 && offset.size() != rows) || (rows == 0 && offset.size() > 1)) {
            return Optional.of(name + " = " + offset + " needs one entry for each row of its matrix");
        }
        return offset.stream().anyMatch(entry -> entry > LARGEST_OFFSET || entry < -LARGEST_OFFSET)
                ? Optional.of(name + " = " + offset + " has an entry beyond " + LARGEST_OFFSET)
                : Optional.empty();
    }

    private static Optional<String> misfit(Nest nest, Pins nestPins, Variable array, ArrayPins pins) {
        String name = nest.nameOf(array);
        int rank = Shape.rankOf(array.type());
        Matrix d = pins.matrix();
        Matrix t = pins.alignment();
        if (d != null && (d.columns() != rank || d.rows() > 4)) {
            return Optional.of("D = " + d + " needs at most 4 rows, and a column for each of the " + rank
                    + " dimensions of " + name);
        } else if (Stream.of(d, t).filter(Objects::nonNull).anyMatch(Fit::isTooLarge)) {
            return Optional.of("D or T of " + name
                    + " has a row whose common denominator, or a numerator over it, is beyond " + LARGEST_ENTRY);
        } else if (t != null && (t.columns() != rank || !aligns(nest, array, t))) {
            return Optional.of("T = " + t + " aligns no reference to " + name + ": T·F is not L");
        } else if (pins.copy() != null && nest.referencesTo(array).isEmpty()) {
            return Optional.of("it does not read " + name + ", so it cannot copy it");
        }
        return pins.offset() == null
                ? Optional.empty()
                : misfit("δ of " + name, pins.offset(), d != null ? d.rows() : rowsOf(nest, nestPins));
    }

    private static boolean isTooLarge(Matrix matrix) {
        return matrix.entries().stream()
                        .anyMatch(row -> row.stream().anyMatch(entry -> entry.getDenominatorAsLong() > LARGEST_ENTRY))
                || IntStream.range(0, matrix.rows())
                        .anyMatch(row -> matrix.denominator(row) > LARGEST_ENTRY
                                || matrix.numerators(row).stream().anyMatch(entry -> Math.abs(entry) > LARGEST_ENTRY));
    }

    private static boolean aligns(Nest nest, Variable array, Matrix t) {
        return nest.referencesTo(array).stream()
                .anyMatch(reference -> reference.obstacle().isEmpty()
                        && t.times(nest.accessMatrix(reference)).equals(nest.writeMatrix()));
    }
}
