package ropewalk.if1;

import java.util.List;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * A function with its graph. An inner function is named {@code outer.inner}.
 *
 * @param exported whether the function is in its file's define list
 */
public record If1Function(
        String name, Type.Signature signature, List<String> parameterNames, boolean exported, Graph body, Span span) {}
