package ropewalk.if1;

import org.jspecify.annotations.Nullable;
import ropewalk.types.Type;

/** What arrives at an input port. */
public sealed interface Operand {
    Type type();

    /** The name that the source gives the value, such as {@code n} or {@code old-u}. */
    @Nullable
    String name();

    /** A value from an output port of a node of the same graph, or from the graph's boundary. */
    record Edge(int node, int port, Type type, @Nullable String name) implements Operand {
        public static final int BOUNDARY = 0;
    }

    /** A constant in its source spelling, a function's name, a reduction's name, or {@code error}. */
    record Literal(String text, Type type, @Nullable String name) implements Operand {}
}
