package ropewalk.viz.draw;

import java.util.List;
import ropewalk.source.Span;

/** What a part of a figure stands for. Equal subjects in different figures are the same thing. */
public interface Subject {
    /** A piece of the source. */
    record Code(Span span) implements Subject {}

    record Rank(int rank) implements Subject {}

    /** An iteration or an array element. */
    record Cell(String space, List<Integer> at) implements Subject {}

    /** All that one rank sends to another. */
    record Messages(int from, int to) implements Subject {}
}
