package ropewalk.tune;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.execute.Arguments;
import ropewalk.flow.CallSizes;
import ropewalk.procedure.Kernel;

/** Sizes at which a kernel is worth timing: those that its own file calls it with, or else ones that give it real work. */
public final class TuningSizes {
    private static final BigInteger ENOUGH_INSTANCES = BigInteger.valueOf(400_000_000);
    private static final double MOST_ELEMENTS = 5e6;
    private static final long SMALLEST = 16;

    private TuningSizes() {}

    /** A value for each integer input. The user's own win. */
    public static Map<String, Long> of(ImperativeCompilation program) {
        Kernel kernel = program.kernel();
        Map<String, Long> known = new HashMap<>(CallSizes.of(kernel));
        known.putAll(program.settings().parameters());
        int rank = kernel.inputs().stream()
                .mapToInt(input -> input.dimensions().size())
                .max()
                .orElse(1);
        long size = SMALLEST;
        while (Math.pow(size * 1.25, Math.max(1, rank)) < MOST_ELEMENTS
                && instances(program, valuesAt(kernel, known, size), size).compareTo(ENOUGH_INSTANCES) < 0) {
            size += size / 4;
        }
        return valuesAt(kernel, known, size);
    }

    private static Map<String, Long> valuesAt(Kernel kernel, Map<String, Long> known, long size) {
        Map<String, Long> values = new LinkedHashMap<>();
        Arguments.integers(kernel, known, size).forEach((variable, value) -> values.put(variable.name(), value));
        return values;
    }

    private static BigInteger instances(ImperativeCompilation program, Map<String, Long> values, long size) {
        return program.kernelRegions().stream()
                .flatMap(region -> {
                    Map<String, Long> sizes = new HashMap<>();
                    region.scop()
                            .parameters()
                            .keySet()
                            .forEach(name -> sizes.put(
                                    name,
                                    values.getOrDefault(name, region.sizes().getOrDefault(name, size))));
                    return region.scop().instructions().stream()
                            .map(instruction -> instruction.domain().bind(sizes).count());
                })
                .reduce(BigInteger.ZERO, BigInteger::add);
    }
}
