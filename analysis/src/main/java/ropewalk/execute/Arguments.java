package ropewalk.execute;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import ropewalk.interpret.Value;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.CompileError;

/**
 * Makes seeded input for a kernel. Reals lie between 0 and 1. Integer elements are small and positive, so that they
 * serve as divisors and as subscripts.
 */
public final class Arguments {
    public static final long USUAL_SIZE = 8;
    /** For an integer that is neither an extent nor a loop's bound, and may well be a subscript. */
    private static final long USUAL_OTHER = 2;

    private static final double MOST_ELEMENTS = 100_000_000;
    private static final int LARGEST_ELEMENT = 99;

    private Arguments() {}

    /** A value for each integer input: the one given by name, in any case, or else {@code size} if it is a size. */
    public static Map<Variable, Long> integers(Kernel kernel, Map<String, Long> given, long size) {
        Map<String, Long> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(given);
        Set<Variable> sizes = sizesOf(kernel);
        Map<Variable, Long> values = new LinkedHashMap<>();
        for (Declaration input : kernel.inputs()) {
            Variable variable = input.variable();
            if (Exprs.isIntegral(variable.type())) {
                long usual = anyCase.getOrDefault(variable.name(), sizes.contains(variable) ? size : USUAL_OTHER);
                values.put(variable, given.getOrDefault(variable.name(), usual));
            }
        }
        return values;
    }

    private static Set<Variable> sizesOf(Kernel kernel) {
        Set<Variable> sizes = new HashSet<>();
        kernel.inputs().stream()
                .flatMap(input -> input.dimensions().stream())
                .forEach(dimension ->
                        sizes.addAll(dimension.extent() == null ? Set.of() : Trees.free(dimension.extent())));
        Steps.all(kernel.procedure().body()).forEach(step -> {
            if (step instanceof Step.Count loop) {
                sizes.addAll(Trees.free(loop.first()));
                sizes.addAll(Trees.free(loop.last()));
            } else if (step instanceof Step.While loop) {
                sizes.addAll(Trees.free(loop.condition()));
            }
            Steps.calls(step)
                    .flatMap(call -> call.arguments().stream())
                    .forEach(held -> sizes.addAll(Trees.free(held)));
        });
        return sizes;
    }

    /** An extent that the source leaves open is the square of the largest integer, plus some. */
    public static List<Value> generate(Kernel kernel, Map<String, Long> given, long seed) {
        Map<Variable, Long> integers = integers(kernel, given, USUAL_SIZE);
        long largest = integers.values().stream().mapToLong(Math::abs).max().orElse(USUAL_SIZE) + 2;
        return generate(kernel, integers, array -> array.dimensions().size() == 1 ? largest * largest : largest, seed);
    }

    /**
     * A value for each input.
     *
     * @param openExtents for an array whose declaration leaves one open
     * @throws CompileError if an array would be too large
     */
    public static List<Value> generate(
            Kernel kernel, Map<Variable, Long> integers, ToLongFunction<Declaration> openExtents, long seed) {
        Frame frame = new Frame(kernel.unit(), Observer.NONE);
        integers.forEach((variable, value) -> frame.declare(variable).store(0, value));
        Random random = new Random(seed);
        List<Value> arguments = new ArrayList<>();
        for (Declaration input : kernel.inputs()) {
            long[] extents = frame.extents(input);
            double count = 1;
            for (int k = 0; k < extents.length; k++) {
                extents[k] = extents[k] == Place.OPEN ? openExtents.applyAsLong(input) : extents[k];
                count *= Math.max(1, extents[k]);
            }
            if (count > MOST_ELEMENTS) {
                throw new CompileError(
                        input.span(),
                        "cannot generate input for " + input.variable()
                                + ": it would have over 100 million elements; choose smaller sizes");
            }
            Long integer = integers.get(input.variable());
            arguments.add(
                    integer != null
                            ? new Value.Int(integer.intValue())
                            : value(input, frame.lows(input), extents, 0, random));
        }
        return arguments;
    }

    private static Value value(Declaration input, long[] lows, long[] extents, int level, Random random) {
        if (level < extents.length) {
            List<Value> items = new ArrayList<>();
            for (long k = 0; k < extents[level]; k++) {
                items.add(value(input, lows, extents, level + 1, random));
            }
            return new Value.Array((int) lows[level], items);
        }
        return switch (input.storage().type()) {
            case BOOLEAN -> new Value.Bool(random.nextBoolean());
            case REAL -> new Value.Real(random.nextInt(1, 1000) / 1000f);
            case DOUBLE -> new Value.DoubleReal(random.nextInt(1, 1000) / 1000d);
            default -> {
                int most = (int) Math.max(1, Math.min(lows[level - 1] + extents[level - 1] - 1, LARGEST_ELEMENT));
                // Half are 1 to 3, so that equal elements are common.
                yield new Value.Int(1 + random.nextInt(random.nextBoolean() ? most : Math.min(most, 3)));
            }
        };
    }
}
