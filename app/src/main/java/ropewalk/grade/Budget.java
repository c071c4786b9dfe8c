package ropewalk.grade;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.viz.draw.Quantities;

/** The largest {@link Figures} that pass. A null sets no limit. */
public record Budget(
        long bytes,
        @Nullable Long messages,
        double imbalance,
        @Nullable Long memory) {

    /** One figure beside its limit, in words. */
    public record Line(String name, String value, String limit, boolean met) {}

    /** A line for each limit that is set. */
    public List<Line> lines(Figures figures) {
        List<Line> lines = new ArrayList<>();
        lines.add(counted("traffic", figures.bytes(), bytes, "byte"));
        if (messages != null) {
            lines.add(counted("traffic", figures.messages(), messages, "message"));
        }
        lines.add(new Line(
                "imbalance",
                ratio(figures.imbalance()),
                BigDecimal.valueOf(imbalance).toPlainString(),
                figures.imbalance() <= imbalance));
        if (memory != null) {
            lines.add(counted("memory", figures.memory(), memory, "byte"));
        }
        return lines;
    }

    private static Line counted(String name, long value, long limit, String unit) {
        return new Line(name, Quantities.count(value, unit), Quantities.count(limit, unit), value <= limit);
    }

    /** Rounded up, so that a figure over its limit never reads as equal to it. */
    static String ratio(double ratio) {
        return BigDecimal.valueOf(ratio).setScale(3, RoundingMode.CEILING).toPlainString();
    }
}
