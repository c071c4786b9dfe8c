package ropewalk.viz.trace;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Round numbers along an axis. */
final class Ticks {
    private Ticks() {}

    /** The multiples, within a range, of the least step of 1, 2 or 5 times a power of ten that gives few enough. */
    static List<BigDecimal> between(double from, double to, double most) {
        double least = (to - from) / Math.max(2, most);
        BigDecimal power = BigDecimal.ONE.scaleByPowerOfTen((int) Math.floor(Math.log10(least)));
        BigDecimal step = Stream.of(1, 2, 5)
                .map(factor -> power.multiply(BigDecimal.valueOf(factor)))
                .filter(candidate -> candidate.doubleValue() >= least)
                .findFirst()
                .orElse(power.scaleByPowerOfTen(1));
        return LongStream.rangeClosed(
                        (long) Math.ceil(from / step.doubleValue()), (long) Math.floor(to / step.doubleValue()))
                .mapToObj(index -> step.multiply(BigDecimal.valueOf(index)))
                .toList();
    }

    static String label(BigDecimal value) {
        return value.stripTrailingZeros().toPlainString();
    }

    /** Nanoseconds, in the unit that suits a time of the given size. */
    static String time(BigDecimal nanos, double size) {
        int thousands = size >= 1e9 ? 3 : size >= 1e6 ? 2 : size >= 1e3 ? 1 : 0;
        return label(nanos.movePointLeft(3 * thousands)) + " "
                + List.of("ns", "µs", "ms", "s").get(thousands);
    }

    /** To three significant digits. */
    static String duration(long nanos) {
        BigDecimal rounded = new BigDecimal(nanos, new MathContext(3));
        return time(rounded, rounded.doubleValue());
    }
}
