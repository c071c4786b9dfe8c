package ropewalk.viz.space;

import java.util.List;
import java.util.stream.LongStream;

/** The least and greatest coordinate along an axis. */
record Extent(int least, int greatest) {
    double length() {
        return greatest - (double) least + 1;
    }

    double middle() {
        return (least + (double) greatest) / 2;
    }

    /** As many labelled coordinates as have room, when neighbours are {@code pitch} apart. */
    List<Integer> ticks(double pitch, double room) {
        long stride = (long) Math.ceil(room / pitch);
        return LongStream.iterate(least, tick -> tick <= greatest, tick -> tick + stride)
                .mapToObj(tick -> (int) tick)
                .toList();
    }
}
