package ropewalk.verify;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ropewalk.execute.KernelInterpreter;
import ropewalk.interpret.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Steps;
import ropewalk.runtime.DeepStack;

/** Interprets an imperative kernel. Its variants move each floating-point input by one unit in the last place. */
record KernelOracle(Kernel kernel, List<Value> arguments) implements Oracle {
    /** Functions that every library rounds correctly. */
    private static final Set<Operation> EXACT = Set.of(
            MathFunction.SQRT,
            MathFunction.FABS,
            MathFunction.FLOOR,
            MathFunction.CEIL,
            MathFunction.TRUNC,
            MathFunction.ROUND,
            MathFunction.RINT,
            MathFunction.FMOD,
            MathFunction.FMIN,
            MathFunction.FMAX,
            MathFunction.COPYSIGN);

    /** Whether a kernel calls a function whose last digit may differ between libraries. */
    static boolean callsInexactLibrary(Kernel kernel) {
        return new Effects(kernel.unit())
                .reachedFrom(kernel.procedure()).stream()
                        .flatMap(procedure -> Steps.all(procedure.body()))
                        .flatMap(step -> Steps.expressions(step).stream())
                        .flatMap(Trees::subexpressions)
                        .anyMatch(part -> part instanceof Expr.Apply apply
                                && Exprs.isFloating(apply.type())
                                && (apply.operation() instanceof MathFunction || apply.operation() == Primitive.POWER)
                                && !EXACT.contains(apply.operation()));
    }

    @Override
    public List<Value> results() {
        return DeepStack.call(() -> KernelInterpreter.run(kernel, arguments));
    }

    @Override
    public List<Supplier<List<Value>>> variants() {
        return Stream.of(new Random(1), new Random(2))
                .<Supplier<List<Value>>>map(random -> new KernelOracle(kernel, nudged(arguments, random))::results)
                .toList();
    }

    private static List<Value> nudged(List<Value> values, Random random) {
        return values.stream().map(value -> nudged(value, random)).toList();
    }

    private static Value nudged(Value value, Random random) {
        double towards = random.nextBoolean() ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        if (value instanceof Value.Array array) {
            return new Value.Array(array.low(), nudged(array.elements(), random));
        } else if (value instanceof Value.Real real) {
            return new Value.Real(Math.nextAfter(real.value(), towards));
        }
        return value instanceof Value.DoubleReal real
                ? new Value.DoubleReal(Math.nextAfter(real.value(), towards))
                : value;
    }

    @Override
    public String rounding() {
        return "library functions and regrouped reductions";
    }

    @Override
    public String advice() {
        return "The run uses another mathematics library or regroups a reduction, but rounding alone seldom explains so much.";
    }
}
