package ropewalk.runtime;

/** A matrix D, as rows of integers that each have a divisor. */
final class Projection {
    final long[][] rows;
    final long[] divisors;

    /** Reads text such as {@code "1 0; 0 1 / 2"}. */
    Projection(String text) {
        String[] lines = text.split(";", -1);
        this.rows = new long[lines.length][];
        this.divisors = new long[lines.length];
        for (int d = 0; d < lines.length; d++) {
            String[] fraction = lines[d].split("/", -1);
            String[] entries = fraction[0].strip().split(" ", -1);
            divisors[d] = fraction.length == 1 ? 1 : Long.parseLong(fraction[1].strip());
            rows[d] = new long[entries.length];
            for (int k = 0; k < entries.length; k++) {
                rows[d][k] = Long.parseLong(entries[k]);
            }
        }
    }
}
