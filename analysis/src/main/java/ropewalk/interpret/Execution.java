package ropewalk.interpret;

import java.util.List;
import java.util.Map;
import ropewalk.source.Span;

/**
 * What a run gave.
 *
 * @param forallIterations how often the body of each Forall that was reached ran, by the node's span; each level of
 *     a cross product is a Forall with a span of its own
 */
public record Execution(List<Value> results, Map<Span, Long> forallIterations) {}
