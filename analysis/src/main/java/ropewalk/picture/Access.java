package ropewalk.picture;

import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.nest.Reference;

/**
 * One iteration's use of one element.
 *
 * @param iteration its coordinates along the picture's axes
 * @param reference the read, or null for the write of a result
 */
public record Access(
        List<Long> iteration,
        ArrayPicture array,
        List<Long> element,
        @Nullable Reference reference) {
    public boolean isWrite() {
        return reference == null;
    }

    /** Whether the element is read on a rank that does not own it. */
    public boolean crossesRanks() {
        int owner = array.ownerOf(element);
        return !isWrite()
                && owner != NestPicture.EVERY_RANK
                && owner != array.of().runnerOf(iteration);
    }
}
