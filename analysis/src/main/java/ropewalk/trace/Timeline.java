package ropewalk.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.cost.RunRecord;
import ropewalk.plan.Plan;
import ropewalk.spread.Distribution;

/**
 * A traced run. Times are in nanoseconds from its start, on one clock by which no message arrives before it is sent.
 *
 * @param lanes one for each rank, in order
 * @param messages those of which both ends were recorded, in the order of sending
 */
public record Timeline(List<Lane> lanes, List<Message> messages) {
    public enum Activity {
        COMPUTING,
        SENDING,
        WAITING
    }

    /**
     * A stretch of one rank's time.
     *
     * @param message what is sent or waited for; null while computing, and if the other end was not recorded
     * @param cause null only while computing
     */
    public record Slice(
            Activity activity,
            long start,
            long end,
            @Nullable Message message,
            @Nullable Cause cause) {}

    /**
     * One rank.
     *
     * @param slices in order, each starting where the one before it ends
     * @param cut whether the rank reached the limit of events, so that its slices stop before the run did
     */
    public record Lane(int rank, List<Slice> slices, boolean cut) {
        public long total(Activity activity) {
            return slices.stream()
                    .filter(slice -> slice.activity() == activity)
                    .mapToLong(slice -> slice.end() - slice.start())
                    .sum();
        }

        public long end() {
            return slices.isEmpty() ? 0 : slices.get(slices.size() - 1).end();
        }
    }

    /**
     * One message.
     *
     * @param sent when the sender began to send it
     * @param received when the receiver had it
     */
    public record Message(int from, int to, long sent, long received, long bytes, Cause cause) {}

    /** The timeline of a traced run of the plan's program. */
    public static Timeline of(Plan plan, RunRecord run) {
        return new TimelineBuilder(new Causes(plan)::of, run).build();
    }

    /** The same for an imperative program, given the distributions in the order that numbers them. */
    public static Timeline of(List<Distribution> regions, RunRecord run) {
        return new TimelineBuilder(new RegionCauses(regions)::of, run).build();
    }

    public long end() {
        return lanes.stream().mapToLong(Lane::end).max().orElse(0);
    }

    /** Whether some rank's lane stops before the run did. */
    public boolean isCut() {
        return lanes.stream().anyMatch(Lane::cut);
    }
}
