package ropewalk.execute;

import java.util.function.ToLongFunction;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;

/** Watches a run. */
public interface Observer {
    Observer NONE = new Observer() {};

    /** A step is about to run. The function gives the present value of an integer variable, such as a counter. */
    default void step(Step step, ToLongFunction<Variable> integers) {}

    /** An element, or with no subscripts a scalar, is read or written. A counted loop's own use of its counter is not told. */
    default void access(Variable variable, long[] subscripts, boolean writes) {}
}
