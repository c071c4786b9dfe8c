package ropewalk.verify;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.compile.Compiled;
import ropewalk.if1.If1Module;
import ropewalk.interpret.ProgramFault;
import ropewalk.interpret.Value;
import ropewalk.runtime.FibreType;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Outcome.Ending;
import ropewalk.runtime.Signature;
import ropewalk.verify.Comparison.Tolerance;

/**
 * Interprets a program once, and judges any number of runs on the same input against that. Values must be equal bit
 * for bit, unless the run rounds otherwise, as it does when a floating-point reduction is regrouped.
 *
 * <p>No relative tolerance suits a regrouped sum that cancels. So where one does not suffice, the program is interpreted
 * again in two ways that round differently, and the run may stray some way beyond what those do.
 */
public final class Verifier {
    private static final int REGROUPED_ULPS = 16;
    /** Two samples of a rounding error can both be small by chance. */
    private static final int SPREADS = 64;

    private final Oracle oracle;
    private final List<FibreType> types;
    private final List<Value> expected;
    private final @Nullable ProgramFault fault;

    public Verifier(If1Module module, String entry, List<Value> arguments) {
        this(new GraphOracle(module, entry, arguments), Reference.signature(module, entry));
    }

    private Verifier(Oracle oracle, Signature signature) {
        this.oracle = oracle;
        this.types = signature.results();
        List<Value> results = List.of();
        ProgramFault thrown = null;
        try {
            results = oracle.results();
        } catch (ProgramFault e) {
            thrown = e;
        }
        this.expected = results;
        this.fault = thrown;
    }

    public static Verifier of(If1Module module, String entry, String fibre) {
        return new Verifier(module, entry, Reference.arguments(Reference.signature(module, entry), fibre));
    }

    public static Verifier of(Compiled program, List<Value> arguments) {
        Oracle oracle = program.match(
                sisal -> new GraphOracle(sisal.module(), sisal.entryName(), arguments),
                imperative -> new KernelOracle(imperative.kernel(), arguments));
        return new Verifier(oracle, Reference.signature(program));
    }

    /** Whether generated code may round otherwise than the interpreter. */
    public static boolean mayRoundOtherwise(Compiled program) {
        return program.regroups()
                || program.match(sisal -> false, imperative -> KernelOracle.callsInexactLibrary(imperative.kernel()));
    }

    /** Judges a run, which either may round otherwise than the interpreter or may not. */
    public Verdict judge(Outcome run, boolean regrouped) {
        if (run.ending() == Ending.ABORTED || run.ending() == Ending.BAD_INPUT) {
            return new Verdict(false, run.message());
        }
        if (fault != null) {
            String interpreted = fault.span().position() + ": error: " + fault.getMessage();
            return run.succeeded()
                    ? new Verdict(false, "the run finishes, but the interpreter stops with a fault:\n" + interpreted)
                    : new Verdict(
                            true,
                            "the run and the interpreter both stop with a fault:\n" + run.message()
                                    + (interpreted.equals(run.message()) ? "" : "\n" + interpreted));
        }
        return run.succeeded()
                ? compare(Conversion.results(run), regrouped)
                : new Verdict(false, "the interpreter finishes, but the run stops with a fault:\n" + run.message());
    }

    private Verdict compare(List<Value> actual, boolean regrouped) {
        Optional<String> difference = difference(actual, result -> Tolerance.EXACT);
        if (difference.isEmpty()) {
            return new Verdict(true, "the results equal the interpreter's, bit for bit");
        }
        if (!regrouped) {
            return new Verdict(false, difference.get());
        }
        difference = difference(actual, result -> new Tolerance(REGROUPED_ULPS, 0));
        if (difference.isPresent()) {
            List<List<Value>> others =
                    oracle.variants().stream().map(this::interpretVariant).toList();
            difference = difference(actual, result -> new Tolerance(REGROUPED_ULPS, SPREADS * spread(others, result)));
        }
        return difference
                .map(place -> new Verdict(false, place + "\n" + oracle.advice()))
                .orElse(new Verdict(
                        true, "the results equal the interpreter's, up to the rounding of " + oracle.rounding()));
    }

    private List<Value> interpretVariant(Supplier<List<Value>> variant) {
        try {
            return variant.get();
        } catch (ProgramFault e) {
            // A variant that ends in a fault says nothing about rounding.
            return expected;
        }
    }

    private double spread(List<List<Value>> others, int result) {
        return others.stream()
                .mapToDouble(other -> Comparison.widestGap(expected.get(result), other.get(result), types.get(result)))
                .max()
                .orElse(0);
    }

    private Optional<String> difference(List<Value> actual, IntFunction<Tolerance> tolerance) {
        return IntStream.range(0, expected.size())
                .mapToObj(i -> Comparison.difference(expected.get(i), actual.get(i), types.get(i), tolerance.apply(i))
                        .map(place -> "result " + (i + 1) + place))
                .flatMap(Optional::stream)
                .findFirst();
    }
}
