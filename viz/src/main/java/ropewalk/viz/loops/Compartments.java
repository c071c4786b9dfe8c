package ropewalk.viz.loops;

import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import ropewalk.instances.Instance;
import ropewalk.scop.Instruction;
import ropewalk.viz.draw.Point;

/**
 * Folds a nest's innermost loop into the cells of the two around it. A cell reads like the loop body: a statement of
 * the innermost loop has a row, along which its counter runs, and neighbouring statements outside it share one.
 */
final class Compartments {
    /** How much of the distance between two cells each takes. The rest is for arrows. */
    static final double SHARE = 0.72;

    private record Seat(int row, int column) {}

    private final int level;
    private final long least;
    private final Map<Instruction, Seat> seats = new HashMap<>();
    private final int rows;
    private final long columns;

    /** The level is that of the innermost loop, from 0. */
    Compartments(List<Instance> instances, List<Instruction> statements, int level) {
        this.level = level;
        LongSummaryStatistics range = instances.stream()
                .filter(instance -> instance.counters().size() > level)
                .mapToLong(instance -> instance.counters().get(level))
                .summaryStatistics();
        least = range.getMin();
        columns = Math.max(2, range.getMax() - least + 1);
        int row = -1;
        int free = 0;
        for (Instruction statement : statements) {
            boolean inner = statement.depth() > level;
            if (inner || free == 0 || free == columns) {
                row++;
                free = 0;
            }
            seats.put(statement, new Seat(row, free));
            free = inner ? 0 : free + 1;
        }
        rows = row + 1;
    }

    /** The least distance between two dots, where cells are {@code pitch} apart. */
    double spacing(double pitch) {
        return SHARE * pitch / (Math.max(rows, columns) + 0.4);
    }

    /** From the middle of its cell. */
    Point offsetOf(Instance instance, double pitch) {
        Seat seat = Objects.requireNonNull(seats.get(instance.instruction()));
        long column = instance.counters().size() > level ? instance.counters().get(level) - least : seat.column();
        return new Point(
                (column - (columns - 1) / 2.0) * SHARE * pitch / (columns + 0.4),
                (seat.row() - (rows - 1) / 2.0) * SHARE * pitch / (rows + 0.4));
    }
}
