package ropewalk.interpret;

import java.util.List;
import java.util.Map;
import ropewalk.source.Span;

/**
 * What a run gave.
 *
 * @param forallIterations how often the body of each Forall that was reached ran, by the node's span; where the levels
 *     of a cross product share a span, the count is the innermost level's
 */
public record Execution(List<Value> results, Map<Span, Long> forallIterations) {}
