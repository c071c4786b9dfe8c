package ropewalk.execute;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import ropewalk.interpret.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Storage;
import ropewalk.procedure.Unit;

/** Runs a kernel as it is written. Its methods throw {@link ropewalk.interpret.ProgramFault} if the program goes wrong. */
public final class KernelInterpreter {
    private KernelInterpreter() {}

    /** Takes a value for each of the kernel's inputs, and gives its results. */
    public static List<Value> run(Kernel kernel, List<Value> arguments) {
        return run(kernel, arguments, Observer.NONE);
    }

    public static List<Value> run(Kernel kernel, List<Value> arguments, Observer observer) {
        Frame frame = new Frame(kernel.unit(), observer);
        Boxing.bind(kernel, arguments, frame);
        Object value = new Control(frame).run(kernel.procedure());
        List<Value> results = new ArrayList<>();
        Storage result = kernel.procedure().result();
        if (result != null) {
            results.add(Boxing.box(Objects.requireNonNullElse(value, 0), Kernel.printedAs(result)));
        }
        kernel.outputs().forEach(output -> results.add(Boxing.valueOf(frame.placeOf(output.variable()))));
        if (kernel.prints()) {
            results.add(new Value.Array(
                    1,
                    frame.world().printed().stream()
                            .<Value>map(Value.DoubleReal::new)
                            .toList()));
        }
        return results;
    }

    /** The value of an integer expression, such as an extent. A macro that is not given has its own value. */
    public static long evaluate(Unit unit, Expr expression, Map<Variable, Long> integers) {
        Frame frame = new Frame(unit, Observer.NONE);
        integers.forEach((variable, value) -> frame.declare(variable).store(0, value));
        return frame.integer(expression);
    }
}
