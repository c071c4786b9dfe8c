package ropewalk.affine;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Frame;

/** Likely values for a region's parameters, from the arrays that the loops which they bound run through. */
final class Guesses {
    /** By the rank of the array: an extent that makes it some megabytes. Rank 0 stands for a number of steps. */
    private static final List<Long> TYPICAL = List.of(500L, 1_000_000L, 2000L, 200L, 50L);

    /** The length of a vector whose elements are taken in pairs. */
    private static final long ALL_PAIRS = 10_000;

    private final Scop scop;
    private final List<String> parameters;
    private final Map<String, Long> typical = new HashMap<>();
    private final Map<String, Long> declared = new HashMap<>();

    Guesses(Scop scop) {
        this.scop = scop;
        this.parameters = List.copyOf(scop.parameters().keySet());
        scop.instructions().forEach(this::learnFrom);
    }

    /** From the ranks of the arrays alone. */
    Map<String, Long> typical() {
        Map<String, Long> values = new LinkedHashMap<>();
        parameters.forEach(name -> values.put(name, typical.getOrDefault(name, TYPICAL.get(0))));
        return values;
    }

    /** Whether these cover every parameter that bounds a loop through an array. */
    boolean suffice(Map<String, Long> values) {
        return values.keySet().containsAll(typical.keySet());
    }

    /** What is given, else what macros and declared extents say. */
    Map<String, Long> known(Map<String, Long> given) {
        Map<String, Long> values = new HashMap<>(declared);
        scop.parameters().forEach((name, value) -> valueOf(value).ifPresent(known -> values.put(name, known)));
        values.putAll(given);
        return values;
    }

    /** None if they are too hard to find, since a guess can do without. */
    static Stream<long[]> raysOf(Supplier<List<Frame>> frames) {
        try {
            return frames.get().stream().flatMap(frame -> frame.rays().stream());
        } catch (BudgetExceeded tooHard) {
            return Stream.empty();
        }
    }

    private void learnFrom(Instruction instruction) {
        List<long[]> rays = raysOf(() -> Frame.covering(instruction.domain(), parameters))
                .filter(ray -> ray[0] == 0)
                .toList();
        Set<String> bounding = new HashSet<>();
        for (int depth = 0; depth < instruction.depth(); depth++) {
            int column = 1 + parameters.size() + depth;
            List<long[]> growing = rays.stream().filter(ray -> ray[column] != 0).toList();
            for (int index = 0; index < parameters.size() && !growing.isEmpty(); index++) {
                int bound = 1 + index;
                if (growing.stream().allMatch(ray -> ray[bound] != 0)) {
                    String counter = instruction.domain().dimensions().get(depth);
                    String parameter = parameters.get(index);
                    instruction.accesses().forEach(access -> learn(parameter, counter, access));
                    if (!bounding.add(parameter)) {
                        typical.computeIfPresent(parameter, (name, value) -> Math.min(value, ALL_PAIRS));
                    }
                }
            }
        }
    }

    private void learn(String parameter, String counter, Access access) {
        Memory memory = scop.memoryOf(access.array());
        for (int k = 0; k < access.subscripts().size(); k++) {
            long rate = Math.abs(access.subscripts().get(k).orElse(Affine.of(0)).coefficient(counter));
            if (rate > 0) {
                typical.merge(parameter, TYPICAL.get(Math.min(memory.rank(), TYPICAL.size() - 1)), Math::min);
                if (memory.pitches().isEmpty()) {
                    Optional.ofNullable(memory.declaration().dimensions().get(k).extent())
                            .flatMap(this::valueOf)
                            .ifPresent(extent -> declared.merge(parameter, extent / rate, Math::min));
                }
            }
        }
    }

    private Optional<Long> valueOf(Expr expression) {
        if (expression instanceof Variable variable) {
            return Optional.ofNullable(scop.unit().declarations().get(variable))
                    .filter(declaration -> declaration.scope() == Declaration.Scope.MACRO)
                    .flatMap(declaration -> declaration.initial().stream().findFirst())
                    .flatMap(this::valueOf);
        }
        if (expression instanceof Expr.Apply apply) {
            // Padding and casts hardly change an extent.
            boolean padded = Exprs.is(apply, Primitive.ADD) || Exprs.is(apply, Primitive.SUBTRACT);
            return Exprs.is(apply, Primitive.CAST)
                            || (padded && valueOf(apply.operand(1)).orElse(Long.MAX_VALUE) < 16)
                    ? valueOf(apply.operand(0))
                    : Optional.empty();
        }
        return Exprs.valueOf(expression).stream().boxed().findFirst();
    }
}
