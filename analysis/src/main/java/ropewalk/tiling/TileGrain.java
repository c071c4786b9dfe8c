package ropewalk.tiling;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import ropewalk.affine.Band;
import ropewalk.affine.Directions;
import ropewalk.affine.Grain;
import ropewalk.affine.Nest;
import ropewalk.affine.PointGrain;
import ropewalk.affine.Row;
import ropewalk.affine.SourceLoops;
import ropewalk.affine.Statement;
import ropewalk.affine.Threads;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.schedule.Schedule.Role;
import ropewalk.scop.Scop;

/** Threads take tiles, and each component inside one is tiled along the rest of its band. */
final class TileGrain implements Grain {
    private final Scop scop;
    private final Threads threads;
    private final List<Integer> wished;
    private final Function<Nest, Schedule> points;

    /** For the statements that led a band: the size of its tiles by the depth of the loop. */
    private final Map<Statement, Map<Integer, Integer>> used = new HashMap<>();

    private boolean skewed;

    TileGrain(Scop scop, Threads threads, List<Integer> wished, Function<Nest, Schedule> points) {
        this.scop = scop;
        this.threads = threads;
        this.wished = wished;
        this.points = points;
    }

    @Override
    public List<Row> preferred(Nest nest, Band band) {
        List<Row> rows = new ArrayList<>(shape(nest, band).forThreads());
        // A loop that the user leaves whole is dealt out only if no other can be.
        rows.sort(Comparator.comparing(row -> !wished.isEmpty() && depth(nest, row) >= wished.size()));
        return rows;
    }

    @Override
    public List<Integer> sizes(Nest nest, Band band, List<Row> outermost) {
        TileShape shape = shape(nest, band);
        return outermost.stream()
                .map(row -> wishFor(nest, row) > 0 ? wishFor(nest, row) : shape.size(row, outermost))
                .toList();
    }

    @Override
    public Schedule onOneThread(Nest nest) {
        // Components that need no further tile loops stay together, so that they may share their loops.
        List<Schedule> parts = new ArrayList<>();
        List<Statement> waiting = new ArrayList<>();
        for (Nest component : nest.components()) {
            component.fixed().forEach(row -> noted(component, row, 1));
            component.tiled().forEach((row, size) -> noted(component, row, size));
            Band band = component.freedom() < 2 ? new Band(List.of(), true) : Band.plainest(component);
            List<Integer> sizes = band.rows().isEmpty() ? List.of() : innerSizes(component, band);
            if ((band.complete() || band.rows().size() > 1)
                    && sizes.stream().allMatch(size -> size == TileShape.WHOLE)) {
                waiting.addAll(component.statements());
                continue;
            }
            if (!waiting.isEmpty()) {
                parts.add(points.apply(nest.only(waiting)));
                waiting.clear();
            }
            parts.add(tiles(component, band, sizes));
        }
        if (!waiting.isEmpty()) {
            parts.add(points.apply(nest.only(waiting)));
        }
        return Schedule.sequence(parts);
    }

    /** The sizes for a statement's loops, as {@link ropewalk.schedule.Wishes#tile} would ask for them. */
    List<Integer> sizesOf(Statement statement) {
        Map<Integer, Integer> sizes = used.getOrDefault(statement, Map.of());
        List<Integer> list = new ArrayList<>();

        int innermost = sizes.keySet().stream().max(Integer::compare).orElse(-1);
        for (int depth = 0; depth <= innermost; depth++) {
            int whole = (int) threads.extents().along(statement, statement.forwards(depth));
            list.add(sizes.getOrDefault(depth, Math.min(whole, 1 << 16)));
        }
        while (!list.isEmpty() && list.get(list.size() - 1) == 1 && list.size() > wished.size()) {
            list.remove(list.size() - 1);
        }
        return list;
    }

    boolean isSkewed() {
        return skewed;
    }

    private List<Integer> innerSizes(Nest nest, Band band) {
        TileShape shape = shape(nest, band);
        List<Integer> sizes = new ArrayList<>();
        Statement lead = nest.lead();
        Directions untiled = untiled(nest);
        for (Row row : band.rows()) {
            int size = untiled.moving(row.at(lead)) < 0
                    ? TileShape.WHOLE
                    : wished.isEmpty() ? shape.size(row, List.of()) : wishFor(nest, row);
            sizes.add(size);
            untiled = size == TileShape.WHOLE ? untiled : untiled.holding(row.at(lead));
        }
        return sizes;
    }

    private Schedule tiles(Nest nest, Band band, List<Integer> sizes) {
        if (band.rows().isEmpty()) {
            return SourceLoops.carrier(nest, this::onOneThread);
        }
        if (band.rows().size() == 1) {
            Row row = band.rows().get(0);
            // Inside a tile of a parallel row, that row is free to move inwards.
            return untiled(nest).moving(row.at(nest.lead())) < 0 && nest.isParallel(row)
                    ? points.apply(nest)
                    : PointGrain.loop(nest, row, this::onOneThread);
        }
        return tileLoops(nest, band.rows(), sizes);
    }

    private Schedule tileLoops(Nest nest, List<Row> rows, List<Integer> sizes) {
        if (rows.isEmpty()) {
            return points.apply(nest);
        }
        Row row = rows.get(0);
        int size = sizes.get(0);
        Nest inner = size == TileShape.WHOLE ? nest : nest.inside(row, noted(nest, row, size));
        Schedule body = tileLoops(inner, rows.subList(1, rows.size()), sizes.subList(1, rows.size()));
        if (size == TileShape.WHOLE) {
            return body;
        }
        Manner manner = nest.isParallel(row) ? Manner.INDEPENDENT : Manner.SEQUENTIAL;
        return size == 1
                ? nest.loop(nest.name(row), Role.POINT, manner, body)
                : nest.loop(nest.name(row) + "_tile", Role.TILE, manner, body);
    }

    /** The ways in which the lead statement is not yet confined to a tile. */
    private static Directions untiled(Nest nest) {
        Directions left = nest.directions(nest.lead());
        for (Row row : nest.tiled().keySet()) {
            left = left.holding(row.at(nest.lead()));
        }
        return left;
    }

    private int noted(Nest nest, Row row, int size) {
        for (Statement statement : nest.deepest()) {
            long[] form = row.at(statement);
            if (statement.innermostIn(form) >= 0) {
                used.computeIfAbsent(statement, key -> new HashMap<>()).put(statement.innermostIn(form), size);
                skewed |= size > 1
                        && statement.counters().stream()
                                        .filter(statement.affine(form).variables()::contains)
                                        .count()
                                > 1;
            }
        }
        return size;
    }

    private int wishFor(Nest nest, Row row) {
        int depth = depth(nest, row);
        return depth < wished.size() ? wished.get(depth) : TileShape.WHOLE;
    }

    private static int depth(Nest nest, Row row) {
        return Math.max(0, nest.lead().innermostIn(row.at(nest.lead())));
    }

    private TileShape shape(Nest nest, Band band) {
        return new TileShape(scop, threads.extents(), nest, band);
    }
}
