package ropewalk.spread;

import java.util.List;
import java.util.stream.Collectors;

/** What moves at one point of a region, in one message for each pair of ranks that has anything to send. */
public record Transfer(Kind kind, List<Part> parts) {
    public enum Kind {
        /** Before the region: the elements that it reads before writing them, from rank 0. */
        SCATTER,
        /** After each run of a phase: the values that it wrote, to the other ranks that will read them. */
        EXCHANGE,
        /** After the region: the last value of each element, to rank 0. */
        GATHER
    }

    /** A sentence for each array and each reason. */
    public List<String> purposes() {
        return parts.stream().map(this::purposeOf).distinct().toList();
    }

    public String purposeOf(Part part) {
        String array = part.array().name();
        String reads = part.reads().stream().distinct().collect(Collectors.joining(", "));
        if (kind == Kind.SCATTER) {
            return "Rank 0 gives each rank what it will read of " + array + " before writing it.";
        } else if (kind == Kind.GATHER) {
            return "The last value of each element of " + array + " returns to rank 0.";
        } else if (part.receivers().equals(Holder.Fixed.RANK_ZERO)) {
            return "Rank 0 needs the new values of " + array + " for " + reads + ".";
        }
        return switch (part.need()) {
            case HALO -> "Neighbours need the borders of " + array + " for " + reads + ".";
            case REPLICATE -> "Several ranks need the same new values of " + array + " for " + reads + ".";
            default -> "The new values of " + array + " move to the ranks that read " + reads + ".";
        };
    }
}
