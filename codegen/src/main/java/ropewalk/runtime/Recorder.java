package ropewalk.runtime;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;
import ropewalk.runtime.Purpose.Account;

/** Times one rank and counts its iterations, and puts the record of the whole run together on rank 0. */
final class Recorder {
    private final Channel channel;
    private final Heap heap;
    private final Journal journal;
    private final @Nullable Tracer tracer;
    private long iterations;
    private long regionBytes;
    private long startNanos;

    Recorder(Channel channel, Heap heap, Journal journal, @Nullable Tracer tracer) {
        this.channel = channel;
        this.heap = heap;
        this.journal = journal;
        this.tracer = tracer;
    }

    void start(boolean everyRankRuns) {
        if (tracer != null && everyRankRuns) {
            new Collectives(channel).barrier();
        }
        startNanos = System.nanoTime();
    }

    void countRun(int nest) {
        journal.nest(nest);
        if (tracer != null) {
            tracer.combining(nest);
        }
    }

    void countIterations(int[] bounds) {
        long volume = 1;
        for (int k = 0; k < bounds.length; k += 2) {
            volume *= Math.max(0, (long) bounds[k + 1] - bounds[k] + 1);
        }
        iterations += volume;
    }

    /** A loop region has run so many instances here, on arrays of so many bytes. */
    void countInstances(long instances, long arrayBytes) {
        iterations += instances;
        regionBytes = Math.max(regionBytes, arrayBytes);
    }

    /** On rank 0, once all ranks have finished: each rank's measurements and events, then the journal. */
    String finish(boolean everyRankRan) {
        String measurements = Journal.line(
                "rank",
                iterations,
                heap.peakBytes() + regionBytes,
                System.nanoTime() - startNanos,
                channel.bytes(Account.PAYLOAD),
                channel.payloadMessages(),
                channel.bytes(Account.SCATTER),
                channel.bytes(Account.GATHER));
        if (tracer != null && everyRankRan) {
            // Writing out the events would take a core from the ranks that are still being timed.
            new Collectives(channel).barrier();
        }
        String own = tracer == null ? measurements : measurements + tracer.text(channel.rank(), startNanos);
        if (channel.rank() != 0) {
            channel.sendSized(0, own.getBytes(StandardCharsets.UTF_8), Purpose.CONTROL);
            return "";
        }
        StringBuilder record = new StringBuilder(own);
        for (int peer = 1; peer < channel.size(); peer++) {
            record.append(
                    everyRankRan
                            ? new String(channel.receiveSized(peer, Purpose.CONTROL), StandardCharsets.UTF_8)
                            : Journal.line("rank", 0, 0, 0, 0, 0, 0, 0));
        }
        return record.append(journal.text()).toString();
    }
}
