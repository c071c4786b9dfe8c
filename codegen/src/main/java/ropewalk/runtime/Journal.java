package ropewalk.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The sizes and trip counts of a run, from which Ropewalk predicts its traffic. It never sees a message. */
final class Journal {
    /** The most numbers that the entries may hold in all. */
    private static final int CAPACITY = 2_000_000;

    /**
     * An exchange's number, the entry before it for the same array, the ends of both templates, and the sizes
     * followed by the bounds of the array.
     *
     * @param rows for a ragged array, the subscripts and the bounds of each innermost row
     */
    private record Entry(
            int number, int earlier, List<Long> owners, List<Long> readers, List<Long> sizes, List<Long> rows) {}

    private static final class Tally {
        final int index;
        long runs;

        Tally(int index) {
            this.index = index;
        }
    }

    private final Map<Entry, Tally> exchanges = new LinkedHashMap<>();
    private final Map<Integer, Long> nestRuns = new TreeMap<>();
    private final List<Integer> broadcasts = new ArrayList<>();
    private final Map<List<Long>, Long> regions = new LinkedHashMap<>();
    private long used;

    void exchange(int number, Array array, long[] readers, long[] sizes) {
        if (used > CAPACITY) {
            return;
        }
        Ownership ownership = Ownership.of(array);
        Entry entry = new Entry(
                number,
                ownership.lastEntry,
                boxed(ownership.template.ends),
                boxed(readers),
                sizesAndBox(sizes, ownership.boxOf(array)),
                raggedRows(array, ownership.boxOf(array)));
        int next = exchanges.size();
        Tally tally = exchanges.computeIfAbsent(entry, unused -> new Tally(next));
        used += tally.index == next
                ? 3
                        + ownership.template.ends.length
                        + readers.length
                        + entry.sizes().size()
                        + entry.rows().size()
                : 0;
        tally.runs++;
        ownership.lastEntry = tally.index;
    }

    private static List<Long> sizesAndBox(long[] sizes, Box box) {
        List<Long> all = boxed(sizes);
        for (int d = 0; d < box.rank(); d++) {
            all.addAll(List.of((long) box.low(d), (long) box.high(d)));
        }
        return all;
    }

    private static List<Long> raggedRows(Array array, Box box) {
        List<Long> rows = new ArrayList<>();
        if (box.isRagged()) {
            Rows.forEach(array, box.rank() - 1, (path, row) -> {
                Arrays.stream(path).asLongStream().forEach(rows::add);
                rows.addAll(List.of((long) row.low, (long) row.high));
            });
        }
        return rows;
    }

    static List<Long> boxed(long[] values) {
        List<Long> list = new ArrayList<>();
        for (long value : values) {
            list.add(value);
        }
        return list;
    }

    void region(int number, long[] parameters) {
        List<Long> entry = boxed(parameters);
        entry.add(0, (long) number);
        if (used <= CAPACITY && regions.merge(entry, 1L, Long::sum) == 1) {
            used += entry.size() + 1;
        }
    }

    void nest(int number) {
        nestRuns.merge(number, 1L, Long::sum);
    }

    void broadcast(int bytes) {
        broadcasts.add(bytes);
    }

    String text() {
        if (used > CAPACITY) {
            return "incomplete:\n";
        }
        StringBuilder text = new StringBuilder();
        nestRuns.forEach((number, runs) -> text.append(line("nest", number, runs)));
        broadcasts.forEach(bytes -> text.append(line("broadcast", bytes)));
        regions.forEach((entry, runs) -> text.append("region: " + runs + " " + words(entry) + "\n"));
        exchanges.forEach((entry, tally) -> text.append("exchange: ")
                .append(String.join(
                        " / ",
                        words(List.of(entry.number(), entry.earlier(), tally.runs)),
                        words(entry.owners()),
                        words(entry.readers()),
                        words(entry.sizes()),
                        words(entry.rows())))
                .append('\n'));
        return text.toString();
    }

    /** A line of the run's record. */
    static String line(String kind, long... numbers) {
        return kind + ": " + words(boxed(numbers)) + "\n";
    }

    private static String words(List<? extends Number> numbers) {
        return numbers.stream().map(Object::toString).collect(Collectors.joining(" "));
    }
}
