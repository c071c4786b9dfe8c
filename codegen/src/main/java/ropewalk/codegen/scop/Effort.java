package ropewalk.codegen.scop;

import java.util.Optional;
import java.util.function.Supplier;
import ropewalk.sets.Allowance;

/** The budget for generating one version of a region's code. */
public final class Effort {
    /** Why a region is left as it is written, as a clause. */
    public static final String EXCEEDED = "its new loops are too intricate to generate within the budget";

    private Effort() {}

    /** Empty if the budget runs out, so the work must change nothing until its last operation on sets is over. */
    public static <T> Optional<T> within(Supplier<T> work) {
        return new Allowance(Allowance.STAGE).payOr(() -> Optional.of(work.get()), Optional::empty);
    }

    /** For work that gives the reason if it leaves a region as it is. */
    public static Optional<String> obstacleTo(Supplier<Optional<String>> work) {
        return within(work).orElse(Optional.of(EXCEEDED));
    }
}
