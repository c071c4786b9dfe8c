package ropewalk.cost;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ropewalk.sets.Range;

/**
 * What a run reports: what each rank's transport measured, and the sizes and trip counts from which the traffic can be
 * predicted without those measurements.
 *
 * @param nestRuns how often each nest ran, by its place among the nests
 * @param broadcasts the size in bytes of each input that every rank was given whole
 * @param complete false when the run made too many different exchanges to list
 * @param events those of each rank in the order of time; none unless the run was traced
 */
public record RunRecord(
        List<RankRecord> ranks,
        Map<Integer, Long> nestRuns,
        List<Long> broadcasts,
        List<ExchangeRecord> exchanges,
        List<RegionRecord> regions,
        boolean complete,
        List<Event> events) {

    /** The traffic is what the rank sent. */
    public record RankRecord(
            long iterations, long peakArrayBytes, double seconds, Traffic sent, long scatterBytes, long gatherBytes) {}

    /**
     * The runs of one exchange at the same sizes.
     *
     * @param earlier the index in the list of the last exchange that the same array had been through, or -1
     * @param values the sizes, then the low and the high bound of each dimension of the array
     * @param rows for a ragged array, the subscripts and the bounds of each innermost row, one after another
     */
    public record ExchangeRecord(
            int number,
            int earlier,
            long runs,
            List<Range> owners,
            List<Range> readers,
            List<Long> values,
            List<Long> rows) {}

    /** The runs of one region of an imperative program with the same values of its parameters. */
    public record RegionRecord(int number, long runs, List<Long> values) {}

    /**
     * One message that a rank sent or waited for. Times are in nanoseconds, by the rank's own clock.
     *
     * @param cause an exchange's number, or one of the constants
     * @param nest for a reduction, its nest's place among the nests; otherwise, or if the record does not say, -1
     */
    public record Event(int rank, boolean sent, long start, long end, int peer, long bytes, int cause, int nest) {
        public static final int REDUCTION = -1;
        public static final int INPUT = -2;
        public static final int GATHER = -3;

        /** Sent by a call of an {@code sm_} global. */
        public static final int OWN = -4;

        /** A rank records nothing after so many events. */
        public static final int MOST_PER_RANK = 20_000;
    }

    /** Reads the text that the support library writes. */
    public static RunRecord parse(String text) {
        List<RankRecord> ranks = new ArrayList<>();
        Map<Integer, Long> nestRuns = new HashMap<>();
        List<Long> broadcasts = new ArrayList<>();
        List<ExchangeRecord> exchanges = new ArrayList<>();
        List<RegionRecord> regions = new ArrayList<>();
        List<Event> events = new ArrayList<>();
        Map<Long, Integer> combining = new HashMap<>();
        boolean complete = true;
        for (String line : text.lines().toList()) {
            String kind = line.substring(0, line.indexOf(':'));
            List<long[]> groups = Arrays.stream(
                            line.substring(kind.length() + 1).split("/", -1))
                    .map(group -> Arrays.stream(group.split(" "))
                            .filter(word -> !word.isEmpty())
                            .mapToLong(Long::parseLong)
                            .toArray())
                    .toList();
            long[] n = groups.get(0);
            switch (kind) {
                case "rank" -> ranks.add(new RankRecord(n[0], n[1], n[2] / 1e9, new Traffic(n[3], n[4]), n[5], n[6]));
                case "nest" -> nestRuns.put((int) n[0], n[1]);
                case "broadcast" -> broadcasts.add(n[0]);
                case "exchange" ->
                    exchanges.add(new ExchangeRecord(
                            (int) n[0],
                            (int) n[1],
                            n[2],
                            ranges(groups.get(1)),
                            ranges(groups.get(2)),
                            Arrays.stream(groups.get(3)).boxed().toList(),
                            Arrays.stream(groups.get(4)).boxed().toList()));
                case "region" ->
                    regions.add(new RegionRecord(
                            (int) n[1], n[0], Arrays.stream(n).skip(2).boxed().toList()));
                case "combining" -> combining.put(n[0], (int) n[1]);
                case "event" -> {
                    int nest = n[6] == Event.REDUCTION ? combining.getOrDefault(n[0], -1) : -1;
                    events.add(new Event((int) n[0], n[1] == 0, n[2], n[3], (int) n[4], n[5], (int) n[6], nest));
                }
                case "incomplete" -> complete = false;
                default -> throw new IllegalArgumentException("not a line of a run's record: " + line);
            }
        }
        return new RunRecord(ranks, nestRuns, broadcasts, exchanges, regions, complete, events);
    }

    private static List<Range> ranges(long[] ends) {
        return IntStream.range(0, ends.length / 2)
                .mapToObj(d -> new Range(ends[2 * d], ends[2 * d + 1]))
                .toList();
    }

    public Traffic measured() {
        return ranks.stream().map(RankRecord::sent).reduce(Traffic.NONE, Traffic::plus);
    }

    /** The time of the slowest rank. */
    public double seconds() {
        return ranks.stream().mapToDouble(RankRecord::seconds).max().orElse(0);
    }

    public long scatterBytes() {
        return ranks.stream().mapToLong(RankRecord::scatterBytes).sum();
    }

    public long gatherBytes() {
        return ranks.stream().mapToLong(RankRecord::gatherBytes).sum();
    }
}
