package ropewalk.viz.space;

import java.util.List;
import java.util.stream.LongStream;

/** The least and greatest coordinate along an axis. */
public record Extent(int least, int greatest) {
    public double length() {
        return greatest - (double) least + 1;
    }

    public double middle() {
        return (least + (double) greatest) / 2;
    }

    /** As many labelled coordinates as have room, when neighbours are {@code pitch} apart. */
    public List<Integer> ticks(double pitch, double room) {
        long needed = (long) Math.ceil(room / pitch);
        long stride = needed <= 4 ? needed : roundedUp(needed);
        long first = needed <= 4 ? least : -Math.floorDiv(-(long) least, stride) * stride;
        return LongStream.iterate(first > greatest ? least : first, tick -> tick <= greatest, tick -> tick + stride)
                .mapToObj(tick -> (int) tick)
                .toList();
    }

    /** To 1, 2 or 5 times a power of ten. */
    private static long roundedUp(long number) {
        long power = (long) Math.pow(10, Math.floor(Math.log10((double) number)));
        return LongStream.of(power, 2 * power, 5 * power, 10 * power)
                .filter(round -> round >= number)
                .findFirst()
                .orElseThrow();
    }
}
