package ropewalk.viz.space;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import ropewalk.picture.ArrayPicture;
import ropewalk.picture.NestPicture;
import ropewalk.viz.draw.Quantities;

/** Lists the points of a planned nest as spaces. Slow enough to belong on a background thread. */
public final class Spaces {
    private static final long MOST_POINTS = 1_500_000;
    private static final long MOST_NEEDED = 5_000_000;

    private Spaces() {}

    public static Space iterations(NestPicture picture) {
        String caption = picture.plan()
                .decompositionOf(picture.nest())
                .map(spread -> "C = " + spread.matrix())
                .orElse("sequential");
        return space(
                Space.ITERATIONS,
                caption,
                picture.axes(),
                picture.iterationCount(),
                picture::visitIterations,
                none -> {});
    }

    public static Space array(ArrayPicture array) {
        String caption = array.layout().map(layout -> "D = " + layout.matrix()).orElse("whole on every rank");
        List<String> axes = IntStream.range(0, array.shape().rank())
                .mapToObj(axis -> "a" + (char) ('₁' + axis))
                .toList();
        long count = array.elementCount();
        return count <= MOST_POINTS && array.neededCount() > MOST_NEEDED
                ? space(
                        array.title(),
                        caption + ", halo too large to draw",
                        axes,
                        count,
                        array::visitElements,
                        none -> {})
                : space(array.title(), caption, axes, count, array::visitElements, array::visitCopies);
    }

    private static Space space(
            String name,
            String caption,
            List<String> axes,
            long count,
            Consumer<ObjIntConsumer<long[]>> owned,
            Consumer<ObjIntConsumer<long[]>> copies) {
        if (count == 0 || count > MOST_POINTS) {
            String excuse = count == 0 ? caption : Quantities.count(count) + " points are too many";
            return new Space(name, excuse, axes, 1, Cells.none(axes.size()));
        }
        int[][] coordinates = new int[axes.size()][(int) count];
        IntBuffer ranks = IntBuffer.allocate((int) count);
        owned.accept((at, rank) -> {
            for (int axis = 0; axis < at.length; axis++) {
                coordinates[axis][ranks.position()] = Math.toIntExact(at[axis]);
            }
            ranks.put(rank);
        });
        Lattice lattice = new Lattice(Arrays.stream(coordinates)
                .map(along -> Arrays.stream(along).summaryStatistics())
                .map(values -> new Extent(values.getMin(), values.getMax()))
                .toList());
        long[] keys = new long[(int) count];
        Arrays.setAll(keys, cell -> lattice.key(axis -> coordinates[axis][cell]));

        Holding.Register register = new Holding.Register();
        IntStream.rangeClosed(
                        Space.Cell.SHARED, Arrays.stream(ranks.array()).max().orElseThrow())
                .forEach(rank -> register.number(new Holding(rank, List.of())));
        int[] kinds = Arrays.stream(ranks.array())
                .map(rank -> rank - Space.Cell.SHARED)
                .toArray();
        Map<Loan, Integer> lent = new HashMap<>();
        copies.accept((at, reader) -> {
            int cell = Arrays.binarySearch(keys, lattice.key(axis -> at[axis]));
            if (cell >= 0) {
                kinds[cell] = lent.computeIfAbsent(
                        new Loan(kinds[cell], reader),
                        loan -> register.number(register.get(loan.kind()).lentTo(List.of(loan.reader()))));
            }
        });
        return new Space(name, caption, axes, 1, new Cells(lattice, keys, kinds, register));
    }

    private record Loan(int kind, int reader) {}
}
