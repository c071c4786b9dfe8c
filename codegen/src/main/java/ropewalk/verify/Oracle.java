package ropewalk.verify;

import java.util.List;
import java.util.function.Supplier;
import ropewalk.interpret.Value;

/** An interpreter with a program and its input. */
interface Oracle {
    /** Throws {@link ProgramFault} if the program goes wrong. */
    List<Value> results();

    /** Runs whose results differ from those only by rounding, and so show how much rounding matters. */
    List<Supplier<List<Value>>> variants();

    /** What makes a run round otherwise, as in "up to the rounding of ...". */
    String rounding();

    /** For a run that strays further than that explains. */
    String advice();
}
