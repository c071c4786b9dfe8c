package ropewalk.verify;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.interpret.Value;
import ropewalk.nest.Sizes;
import ropewalk.runtime.FibreType;
import ropewalk.runtime.FibreType.Form;
import ropewalk.runtime.FibreWriter.Digits;
import ropewalk.runtime.Heap;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Signature;
import ropewalk.runtime.Values;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/**
 * Makes seeded input of the shape that a program reads. Numbers are small and positive, so that they serve as divisors
 * and subscripts, and reals are inexact in binary, so that a change in rounding shows.
 */
public final class InputGenerator {
    /** The subscripts of one dimension of an array. */
    public record Bounds(int low, int high) {}

    /**
     * What is known of the parameters, by name. Other integers are 8, and other dimensions run from 1 to 8.
     *
     * @param bounds an array's dimensions, outermost first
     */
    public record Shape(Map<String, Integer> integers, Map<String, List<Bounds>> bounds) {}

    private static final int DEFAULT_SIZE = 8;
    private static final Bounds DEFAULT_BOUNDS = new Bounds(1, DEFAULT_SIZE);
    private static final long MAX_VALUES = 100_000_000;
    /** How many values a parameter of a recursive type gets before it is brought to an end. */
    private static final int RECURSIVE_VALUES = 24;

    private final Random random;
    private final Heap heap = new Heap();
    private int budget;

    private InputGenerator(long seed) {
        random = new Random(seed);
    }

    /** FIBRE for a program's entry, with the given integer inputs, and arrays as large as the program reads. */
    public static String generate(Compiled compilation, Map<String, Long> integers, long seed) {
        return generate(compilation, Reference.signature(compilation), integers, seed);
    }

    /** The same for those of the entry's parameters that a signature has. */
    public static String generate(Compiled compilation, Signature signature, Map<String, Long> integers, long seed) {
        return compilation.match(
                sisal -> forGraph(sisal, signature, integers, seed),
                imperative -> forKernel(imperative, signature, integers, seed));
    }

    private static String forKernel(
            ImperativeCompilation compilation, Signature signature, Map<String, Long> integers, long seed) {
        List<Value> all = KernelInput.generate(compilation, integers, seed);
        List<FibreType> types =
                signature.parameters().stream().map(FibreType.Part::type).toList();
        List<String> names = Reference.signature(compilation).parameters().stream()
                .map(FibreType.Part::name)
                .toList();
        List<Value> wanted = signature.parameters().stream()
                .map(part -> all.get(names.indexOf(part.name())))
                .toList();
        return text(Conversion.toRuntime(wanted, types), types);
    }

    private static String forGraph(
            Compilation compilation, Signature signature, Map<String, Long> integers, long seed) {
        Sizes sizes = compilation.sizes(integers, DEFAULT_SIZE);
        Shape shape = new Shape(new HashMap<>(), new HashMap<>());
        sizes.integerInputs().forEach((name, value) -> shape.integers().put(name, nearestInt(value)));
        sizes.arrayInputs()
                .forEach((name, ranges) -> shape.bounds()
                        .put(
                                name,
                                ranges.stream()
                                        .map(range -> new Bounds(nearestInt(range.min()), nearestInt(range.max())))
                                        .toList()));
        return generate(signature, shape, seed);
    }

    private static int nearestInt(long value) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(value, Integer.MAX_VALUE));
    }

    /**
     * The FIBRE text.
     *
     * @throws CompileError if the input would be too large, or a parameter's type has no finite value
     */
    public static String generate(Signature signature, Shape shape, long seed) {
        InputGenerator generator = new InputGenerator(seed);
        signature.parameters().forEach(parameter -> check(parameter, shape));
        List<Object> values = signature.parameters().stream()
                .map(parameter -> generator.argument(parameter, shape))
                .toList();
        List<FibreType> types =
                signature.parameters().stream().map(FibreType.Part::type).toList();
        return text(values, types);
    }

    private static String text(List<Object> values, List<FibreType> types) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        Outcome.finished(values, types, "").print(Digits.ALL, text);
        return text.toString(StandardCharsets.US_ASCII);
    }

    private static void check(FibreType.Part parameter, Shape shape) {
        String refusal = "cannot generate input for " + parameter.name();
        if (!hasFiniteValue(parameter.type())) {
            throw new CompileError(Span.NONE, refusal + ": its type has no finite value");
        }
        double count = 1;
        List<Bounds> bounds = shape.bounds().getOrDefault(parameter.name(), List.of());
        FibreType type = parameter.type();
        for (int level = 0; type.isSequence() && !isRecursive(type); level++, type = type.element()) {
            Bounds dimension = level < bounds.size() ? bounds.get(level) : DEFAULT_BOUNDS;
            count *= Math.max(0, dimension.high() + 1.0 - dimension.low());
            if (count > MAX_VALUES) {
                throw new CompileError(
                        Span.NONE, refusal + ": it would have over 100 million elements; choose smaller sizes");
            }
        }
    }

    private Object argument(FibreType.Part parameter, Shape shape) {
        budget = RECURSIVE_VALUES;
        return parameter.type().form() == Form.INTEGER
                ? shape.integers().getOrDefault(parameter.name(), DEFAULT_SIZE)
                : value(parameter.type(), shape.bounds().getOrDefault(parameter.name(), List.of()), DEFAULT_SIZE);
    }

    /** Makes a value whose integers are at most {@code largest}, since they may be subscripts of their own array. */
    private Object value(FibreType type, List<Bounds> bounds, int largest) {
        return switch (type.form()) {
            case BOOLEAN -> random.nextBoolean();
            case CHARACTER -> (char) random.nextInt('a', 'z' + 1);
            case INTEGER -> random.nextInt(largest) + 1;
            case REAL -> random.nextInt(1, 1000) / 1000f;
            case DOUBLE_REAL -> random.nextInt(1, 1000) / 1000d;
            case NULL -> false;
            case ARRAY, STREAM -> sequence(type, bounds);
            case RECORD ->
                Values.compound(
                        0,
                        type.parts().stream()
                                .map(field -> value(field.type(), List.of(), largest))
                                .toList());
            case UNION -> {
                int tag = tag(type);
                yield Values.compound(tag, List.of(value(type.part(tag), List.of(), largest)));
            }
        };
    }

    private Object sequence(FibreType type, List<Bounds> bounds) {
        Bounds dimension = bounds.isEmpty() ? DEFAULT_BOUNDS : bounds.get(0);
        if (!hasFiniteValue(type.element())) {
            dimension = new Bounds(1, 0);
        } else if (isRecursive(type)) {
            dimension = new Bounds(1, budget-- > 0 ? random.nextInt(1, 3) : 0);
        }
        List<Bounds> inner = bounds.isEmpty() ? bounds : bounds.subList(1, bounds.size());
        List<Object> elements = new ArrayList<>();
        for (long i = dimension.low(); i <= dimension.high(); i++) {
            elements.add(value(type.element(), inner, Math.max(1, Math.min(dimension.high(), 99))));
        }
        return Values.array(heap, type.element().kind(), dimension.low(), elements);
    }

    /** A recursive value takes its largest tag more often than not while the budget lasts, and then its smallest. */
    private int tag(FibreType union) {
        List<Integer> tags = IntStream.range(0, union.parts().size())
                .filter(tag -> hasFiniteValue(union.part(tag)))
                .boxed()
                .sorted(Comparator.comparingDouble(tag -> leastSize(union.part(tag), new HashSet<>())))
                .toList();
        if (!isRecursive(union)) {
            return tags.get(random.nextInt(tags.size()));
        }
        return tags.get(budget-- > 0 ? Math.min(random.nextInt(4 * tags.size()), tags.size() - 1) : 0);
    }

    private static boolean hasFiniteValue(FibreType type) {
        return type.isScalar() || Double.isFinite(leastSize(type, new HashSet<>()));
    }

    /** How many parts the type's smallest value has: infinitely many if each value holds another of its type. */
    private static double leastSize(FibreType type, Set<FibreType> enclosing) {
        if (type.isScalar() || type.isSequence()) {
            return 1;
        }
        if (!enclosing.add(type)) {
            return Double.POSITIVE_INFINITY;
        }
        DoubleSummaryStatistics parts = type.parts().stream()
                .mapToDouble(part -> leastSize(part.type(), enclosing))
                .summaryStatistics();
        enclosing.remove(type);
        return 1 + (type.form() == Form.UNION ? parts.getMin() : parts.getSum());
    }

    private static boolean isRecursive(FibreType type) {
        return reaches(type, type, new HashSet<>());
    }

    private static boolean reaches(FibreType from, FibreType target, Set<FibreType> visited) {
        return from.parts().stream()
                .map(FibreType.Part::type)
                .anyMatch(part -> part.equals(target) || (visited.add(part) && reaches(part, target, visited)));
    }
}
