package ropewalk.spread;

import java.util.List;
import java.util.stream.Stream;
import ropewalk.sets.IntegerSet;

/** What all ranks go through together. */
public sealed interface Course permits Course.Repeat, Phase {
    /**
     * A sequential loop around phases. Its counter is {@link Axes#TIME} at its depth.
     *
     * @param values the counter's, and perhaps some more, given the counters around it
     */
    record Repeat(String name, int depth, IntegerSet values, List<Course> body) implements Course {}

    static Stream<Phase> phases(List<Course> courses) {
        return courses.stream()
                .flatMap(course -> course instanceof Repeat loop ? phases(loop.body()) : Stream.of((Phase) course));
    }
}
