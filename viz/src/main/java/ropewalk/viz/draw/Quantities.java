package ropewalk.viz.draw;

import java.util.List;
import java.util.Locale;

/** Numbers as figures show them, whatever the locale. */
public final class Quantities {
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB", "EB");

    private Quantities() {}

    /** Three significant digits, in decimal units. */
    public static String bytes(long bytes) {
        double amount = (double) bytes;
        int unit = 0;
        for (; amount >= 999.5; unit++) {
            amount /= 1000;
        }
        String format = unit == 0 || amount >= 99.95 ? "%.0f %s" : amount >= 9.995 ? "%.1f %s" : "%.2f %s";
        return String.format(Locale.ROOT, format, amount, UNITS.get(unit));
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** For a noun whose plural ends in s. */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Such as 1.12. */
    public static String ratio(double ratio) {
        return String.format(Locale.ROOT, "%.2f", ratio);
    }

    public static String seconds(double seconds) {
        return seconds < 1
                ? String.format(Locale.ROOT, seconds < 0.01 ? "%.2f ms" : "%.0f ms", 1000 * seconds)
                : String.format(Locale.ROOT, "%,.1f s", seconds);
    }

    /** With a true minus sign for each hyphen. */
    public static String signed(Object number) {
        return number.toString().replace('-', '−');
    }
}
