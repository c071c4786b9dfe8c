package ropewalk.cost;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Machine;
import ropewalk.mapping.Partition;
import ropewalk.mapping.Share;
import ropewalk.nest.Sizes;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Range;
import ropewalk.transfer.Transfer;

/**
 * A transfer at known sizes.
 *
 * @param readers null when every rank needs the same
 * @param rows the rows of a ragged array, which lacks some elements of its shape; empty for any other
 */
public record Flow(
        Transfer transfer,
        Map<String, Long> values,
        Partition owners,
        @Nullable Partition readers,
        List<List<Constraint>> rows) {
    /** Counts are capped here, far beyond any memory, so that sums of them cannot overflow. */
    private static final BigInteger LARGEST_COUNT = BigInteger.TWO.pow(50);

    public static Flow at(Transfer transfer, Sizes sizes, Machine machine) {
        Transfer.Readers readers = transfer.readers();
        return new Flow(
                transfer,
                sizes.valuesOf(transfer.symbols()),
                transfer.layout().template().at(sizes, machine),
                readers == null ? null : readers.template().at(sizes, machine),
                List.of());
    }

    static long count(IntegerSet set) {
        return set.count().min(LARGEST_COUNT).longValue();
    }

    public IntegerSet neededBy(int reader) {
        return transfer.needs().of(shareOf(reader)).bind(values);
    }

    private Share shareOf(int reader) {
        return readers == null ? new Share(List.of()) : readers.shareOf(reader);
    }

    private IntegerSet ownedBy(int owner) {
        return transfer.ownedBy(owners.shareOf(owner)).bind(values);
    }

    /** What a rank receives: exact in bytes, and at least the true number of messages. */
    Traffic estimateFor(int reader) {
        IntegerSet needed = neededBy(reader);
        long elements = count(needed) - count(needed.intersect(ownedBy(reader)));
        return elements == 0
                ? Traffic.NONE
                : new Traffic(
                        elements * transfer.elementBytes(), sendersTo(reader).size());
    }

    /** The bytes that a rank receives from each rank that sends it any, when it already has the elements {@code held}. */
    public SortedMap<Integer, Long> bytesFor(int reader, Optional<IntegerSet> held) {
        IntegerSet wanted = held.map(neededBy(reader)::union).orElseGet(() -> neededBy(reader));
        SortedMap<Integer, Long> bytes = new TreeMap<>();
        for (int owner : sendersTo(reader)) {
            IntegerSet owned = ownedBy(owner);
            long elements = present(wanted.intersect(owned))
                    - held.map(set -> present(set.intersect(owned))).orElse(0L);
            if (elements > 0) {
                bytes.put(owner, elements * transfer.elementBytes());
            }
        }
        return bytes;
    }

    private long present(IntegerSet elements) {
        return rows.isEmpty() || elements.isEmpty()
                ? count(elements)
                : rows.stream().mapToLong(row -> count(elements.intersect(row))).sum();
    }

    /** The other ranks that own part of the box around some part of a rank's needs. */
    private SortedSet<Integer> sendersTo(int reader) {
        List<Coordinate> owner =
                transfer.layout().ownerOf(transfer.needs().shape().element());
        SortedSet<Integer> senders = new TreeSet<>();
        for (IntegerSet part : transfer.needs().sets(shareOf(reader))) {
            IntegerSet needed = part.bind(values);
            List<Range> box = new ArrayList<>();
            for (Coordinate coordinate : owner) {
                needed.range(Workload.bound(coordinate.numerator(), values))
                        .ifPresent(range -> box.add(new Range(
                                Math.floorDiv(range.min(), coordinate.divisor()),
                                Math.floorDiv(range.max(), coordinate.divisor()))));
            }
            if (!box.isEmpty()) {
                senders.addAll(owners.ranksMeeting(box));
            }
        }
        senders.remove(reader);
        return senders;
    }
}
