package ropewalk.viz.draw;

import java.util.List;
import ropewalk.source.Span;

/** What a part of a figure stands for. Equal subjects in different figures are the same thing. */
public interface Subject {
    /** A piece of the source. */
    record Code(Span span) implements Subject {}

    record Rank(int rank) implements Subject {}

    /** An iteration of the selected nest, by its coordinates along all the axes of the nest's picture. */
    record Iteration(List<Long> at) implements Subject {}

    /** An element of the array that has this title in the nest's picture. */
    record Element(String array, List<Long> at) implements Subject {}

    /** One message of a run, with the pieces of source that it serves. */
    record Message(int from, int to, List<Span> causes) implements Subject {}

    /** All that one rank sends to another. */
    record Messages(int from, int to) implements Subject {}
}
