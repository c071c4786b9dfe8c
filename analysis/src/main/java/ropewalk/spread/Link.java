package ropewalk.spread;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.dependence.Dependence;
import ropewalk.sets.Condition;
import ropewalk.sets.Constraint;

/**
 * A dependence between the instances of two leaves.
 *
 * @param joined relates the writer with its time and processor, the reader with its own, and the element
 */
record Link(Dependence dependence, Placement writer, Placement reader, Condition joined) {
    /** Virtual processors that are at most so far apart are neighbours. */
    static final int NEAR = 16;

    static List<Link> between(Dependence dependence, DataFlow flow, List<Placement> writers, List<Placement> readers) {
        return writers.stream()
                .filter(writer -> DataFlow.isSame(writer.instruction(), dependence.source()))
                .flatMap(writer -> readers.stream()
                        .filter(reader -> DataFlow.isSame(reader.instruction(), dependence.sink()))
                        .map(reader -> new Link(
                                dependence,
                                writer,
                                reader,
                                flow.carried(dependence).and(writer.asWriter()).and(reader.asReader()))))
                .toList();
    }

    Link withinOneRun(int depth) {
        return new Link(dependence, writer, reader, joined.and(Axes.TIME.equalTo(Axes.READER_TIME, depth)));
    }

    Link betweenRuns(int depth) {
        Condition together = Condition.of(Axes.TIME.equalTo(Axes.READER_TIME, depth));
        return new Link(dependence, writer, reader, joined.andNot(together));
    }

    /** Whether it ever joins different virtual processors. */
    boolean crosses(int dimensions) {
        return reachesPast(0, dimensions);
    }

    /** Whether it ever leads to an earlier virtual processor along some axis. */
    boolean goesBack(int dimensions) {
        return IntStream.range(0, dimensions)
                .anyMatch(axis ->
                        !joined.and(beyond(Axes.SENDER, Axes.RECEIVER, axis, 0)).isFalse());
    }

    boolean joinsNeighbours(int dimensions) {
        return !reachesPast(NEAR, dimensions);
    }

    private boolean reachesPast(int distance, int dimensions) {
        return !joined.and(apart(distance, dimensions)).isFalse();
    }

    /** Says that the sender's and the receiver's virtual processors are further apart than a distance. */
    static Condition apart(int distance, int dimensions) {
        return IntStream.range(0, dimensions)
                .mapToObj(axis -> beyond(Axes.SENDER, Axes.RECEIVER, axis, distance)
                        .or(beyond(Axes.RECEIVER, Axes.SENDER, axis, distance)))
                .reduce(Condition.FALSE, Condition::or);
    }

    private static Condition beyond(Axes high, Axes low, int axis, int distance) {
        return Condition.of(
                List.of(Constraint.atLeast(high.at(axis), low.at(axis).plus(distance + 1))));
    }
}
