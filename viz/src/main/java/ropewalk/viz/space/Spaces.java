package ropewalk.viz.space;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.picture.ArrayPicture;
import ropewalk.picture.NestPicture;
import ropewalk.picture.Point;
import ropewalk.viz.draw.Quantities;

/** Lists the points of a planned nest as spaces. Slow enough to belong on a background thread. */
public final class Spaces {
    private static final long MOST_POINTS = 1_500_000;
    private static final int MOST_FLAT_CELLS_A_SIDE = 70;
    private static final int MOST_SOLID_CELLS_A_SIDE = 32;

    private Spaces() {}

    public static Space iterations(NestPicture picture) {
        String caption = picture.plan()
                .decompositionOf(picture.nest())
                .map(spread -> "C = " + spread.matrix())
                .orElse("sequential");
        return space(
                Space.ITERATIONS, caption, picture.axes(), picture.iterationCount(), picture::iterations, List::of);
    }

    public static Space array(ArrayPicture array) {
        String caption = array.layout().map(layout -> "D = " + layout.matrix()).orElse("whole on every rank");
        List<String> axes = IntStream.range(0, array.shape().rank())
                .mapToObj(axis -> "a" + (char) ('₁' + axis))
                .toList();
        return space(array.title(), caption, axes, array.elementCount(), array::elements, array::copies);
    }

    private static Space space(
            String name,
            String caption,
            List<String> axes,
            long count,
            Supplier<List<Point>> owned,
            Supplier<List<Point>> copies) {
        if (count > MOST_POINTS) {
            return new Space(name, Quantities.count(count) + " points are too many to draw", axes, 1, List.of());
        }
        List<Point> points = owned.get();
        int stride = stride(points, axes.size());
        Map<List<Integer>, Integer> ranks = new LinkedHashMap<>();
        points.forEach(point -> ranks.putIfAbsent(
                cellOf(point, stride), point.rank() == NestPicture.EVERY_RANK ? Space.Cell.SHARED : point.rank()));
        Map<List<Integer>, SortedSet<Integer>> borrowers = copies.get().stream()
                .collect(Collectors.groupingBy(
                        copy -> cellOf(copy, stride),
                        Collectors.mapping(Point::rank, Collectors.toCollection(TreeSet::new))));
        List<Space.Cell> cells = new ArrayList<>();
        ranks.forEach((at, rank) -> cells.add(new Space.Cell(
                at,
                rank,
                borrowers.getOrDefault(at, new TreeSet<>()).stream()
                        .filter(other -> !other.equals(rank))
                        .toList())));
        return new Space(name, stride == 1 ? caption : caption + ", in steps of " + stride, axes, stride, cells);
    }

    private static int stride(List<Point> points, int dimensions) {
        long longest = 1;
        for (int axis = 0; axis < dimensions && !points.isEmpty(); axis++) {
            int along = axis;
            LongSummaryStatistics values = points.stream()
                    .mapToLong(point -> point.coordinates()[along])
                    .summaryStatistics();
            longest = Math.max(longest, values.getMax() - values.getMin() + 1);
        }
        return (int) ((longest - 1) / (dimensions < 3 ? MOST_FLAT_CELLS_A_SIDE : MOST_SOLID_CELLS_A_SIDE) + 1);
    }

    private static List<Integer> cellOf(Point point, int stride) {
        return Arrays.stream(point.coordinates())
                .mapToObj(coordinate -> (int) Math.floorDiv(coordinate, stride))
                .toList();
    }
}
