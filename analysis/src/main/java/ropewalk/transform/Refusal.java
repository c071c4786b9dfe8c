package ropewalk.transform;

import java.util.List;
import java.util.Optional;
import ropewalk.source.Span;

/** Ends a transformation that may not be done. */
final class Refusal extends RuntimeException {
    private final transient Transformed.Refused verdict;

    Refusal(Transformed.Refused verdict) {
        super(verdict.reason(), null, false, false);
        this.verdict = verdict;
    }

    Refusal(String reason, Span... culprits) {
        this(new Transformed.Refused(reason, List.of(culprits), Optional.empty(), false));
    }

    Transformed.Refused verdict() {
        return verdict;
    }
}
