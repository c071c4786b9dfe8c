package ropewalk.spread;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Share;
import ropewalk.sets.Affine;
import ropewalk.sets.Condition;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;

/** The names that a distribution's sets give to the coordinates of a tuple. No variable of a program has such a name. */
public enum Axes {
    /** The instance that writes a value, or the only one that a set is about. */
    WRITER("s"),
    READER("r"),
    /** The counters of the schedule's loops around the writer. */
    TIME("t"),
    READER_TIME("u"),
    /** The virtual processor of the writer. */
    SENDER("v"),
    RECEIVER("w"),
    ELEMENT("e");

    private final String stem;

    Axes(String stem) {
        this.stem = stem;
    }

    public String name(int axis) {
        return stem + "#" + axis;
    }

    public List<String> names(int count) {
        return names(0, count);
    }

    public List<String> names(int from, int to) {
        return IntStream.range(from, to).mapToObj(this::name).toList();
    }

    public Affine at(int axis) {
        return Affine.variable(name(axis));
    }

    /** The parameter that holds the first virtual processor of the sender's or the receiver's block. */
    public String first(int axis) {
        return Share.bound(stem + ".first", axis);
    }

    public String last(int axis) {
        return Share.bound(stem + ".last", axis);
    }

    /** Says that this virtual processor is in the block between {@link #first} and {@link #last}. */
    public List<Constraint> inBlock(int dimensions) {
        return in(Share.between(stem + ".first", stem + ".last", dimensions));
    }

    /** Says that this virtual processor is in a share, in the rounds that {@link #rounds} names. */
    List<Constraint> in(Share share) {
        List<Coordinate> processor = IntStream.range(0, share.stretches().size())
                .mapToObj(axis -> new Coordinate(at(axis), 1))
                .toList();
        return share.holds(processor, stem + ".round");
    }

    List<String> rounds(Share share) {
        return share.rounds(stem + ".round");
    }

    /** The values that one of these coordinates takes under a condition, and perhaps some more. */
    public IntegerSet along(int axis, int count, Condition condition) {
        return condition
                .exists(Lists.concat(names(axis), names(axis + 1, count)))
                .shadow()
                .over(List.of(name(axis)));
    }

    List<Constraint> equalTo(Axes other, int count) {
        return IntStream.range(0, count)
                .mapToObj(axis -> Constraint.equal(at(axis), other.at(axis)))
                .toList();
    }
}
