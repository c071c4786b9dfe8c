package ropewalk.regions;

import java.util.List;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.procedure.Step;

/** Whether the iterations of a loop can run in parallel, as the loop is written. */
public sealed interface Verdict {
    /** A counted loop or a while loop, as its procedure holds it. */
    Step loop();

    /** One or two sentences for the user, starting in lower case. */
    String message();

    record Parallel(Step loop, String message) implements Verdict {}

    /** Parallel, once each iteration has its copies and the reductions are combined afterwards. */
    record Privatised(Step loop, List<PrivateCopy> privates, List<Reduction> reductions, String message)
            implements Verdict {}

    /** Parallel within each part. The parts run in order, and no private copy is copied out. */
    record Split(Step loop, List<Part> parts, List<PrivateCopy> privates, List<Reduction> reductions, String message)
            implements Verdict {}

    record Sequential(Step loop, Witness witness, String message) implements Verdict {}

    /** It stays sequential because its iterations or their effects are not known. */
    record Unanalysed(Step loop, String message) implements Verdict {}
}
