package ropewalk.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** The sizes and trip counts of a run, from which Ropewalk predicts its traffic. It never sees a message. */
final class Journal {
    /** The most numbers that the entries may hold in all. */
    private static final int CAPACITY = 2_000_000;

    private static final int EXCHANGE_LISTS = 5;

    private static final class Tally {
        final int index;
        long runs;

        Tally(int index) {
            this.index = index;
        }
    }

    private final Map<Numbers, Tally> exchanges = new LinkedHashMap<>();
    private final Map<Numbers, Tally> regions = new LinkedHashMap<>();
    private final Map<Integer, Long> nestRuns = new TreeMap<>();
    private final List<Integer> broadcasts = new ArrayList<>();
    private long used;

    /**
     * The entry lists the exchange's number with the entry before it for the same array, the ends of both templates,
     * the sizes followed by the bounds of the array, and for a ragged array the subscripts and bounds of each row.
     */
    void exchange(int number, Array array, long[] readers, long[] sizes) {
        if (used <= CAPACITY) {
            Ownership ownership = Ownership.of(array);
            Box box = ownership.boxOf(array);
            long[] place = {number, ownership.lastEntry};
            Numbers entry = new Numbers(
                    place, ownership.template.ends, readers, sizesAndBox(sizes, box), raggedRows(array, box));
            ownership.lastEntry = count(exchanges, entry);
        }
    }

    void region(int number, long[] parameters) {
        if (used <= CAPACITY) {
            long[] entry = new long[parameters.length + 1];
            entry[0] = number;
            System.arraycopy(parameters, 0, entry, 1, parameters.length);
            count(regions, new Numbers(entry));
        }
    }

    /** Gives the entry's place among the others. */
    private int count(Map<Numbers, Tally> entries, Numbers entry) {
        Tally tally = entries.get(entry);
        if (tally == null) {
            tally = new Tally(entries.size());
            entries.put(entry, tally);
            used += entry.count() + 1;
        }
        tally.runs++;
        return tally.index;
    }

    private static long[] sizesAndBox(long[] sizes, Box box) {
        long[] all = Arrays.copyOf(sizes, sizes.length + 2 * box.rank());
        for (int d = 0; d < box.rank(); d++) {
            all[sizes.length + 2 * d] = box.low(d);
            all[sizes.length + 2 * d + 1] = box.high(d);
        }
        return all;
    }

    private static long[] raggedRows(Array array, Box box) {
        if (!box.isRagged()) {
            return new long[0];
        }
        LongStream.Builder rows = LongStream.builder();
        Rows.forEach(array, box.rank() - 1, (path, row) -> {
            Arrays.stream(path).forEach(rows::add);
            rows.add(row.low).add(row.high);
        });
        return rows.build().toArray();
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
        regions.forEach((entry, tally) -> text.append("region: " + tally.runs + " " + entry.wordsOf(0) + "\n"));
        exchanges.forEach((entry, tally) -> {
            text.append("exchange: ").append(entry.wordsOf(0)).append(' ').append(tally.runs);
            for (int list = 1; list < EXCHANGE_LISTS; list++) {
                text.append(" / ").append(entry.wordsOf(list));
            }
            text.append('\n');
        });
        return text.toString();
    }

    /** A line of the run's record. */
    static String line(String kind, long... numbers) {
        return kind + ": " + Numbers.words(numbers) + "\n";
    }
}
