package ropewalk.codegen.sisal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.codegen.sisal.printer.SisalFile;
import ropewalk.compile.Compilation;
import ropewalk.decompose.Candidates;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Mapping;
import ropewalk.nest.Nest;
import ropewalk.nest.Shape;
import ropewalk.plan.Plan;
import ropewalk.planner.Planner;
import ropewalk.source.Diagnostic;
import ropewalk.types.Type;

/** Finds the plan nearest to a compilation's own that SPMD SISAL can express: one row of C for each nest, in blocks. */
final class BlockPlans {
    private static final int DEEPEST_EXHAUSTED = 4;

    /** A plan, and a note for each way in which it differs from the compilation's. */
    record Found(Plan plan, List<Diagnostic> notes) {}

    private BlockPlans() {}

    /** Throws {@link CompileError} if the user has pinned what cannot be expressed. */
    static Found of(Compilation wanted) {
        if (!wanted.settings().choices().weights().isEmpty()) {
            throw SisalFile.cannotExpress(wanted.entry().span(), "ranks of different weights");
        }
        List<Diagnostic> notes = new ArrayList<>();
        Compilation compilation = wanted.inBlocks();
        Set<String> tried = new HashSet<>();
        for (Optional<Nest> next = firstHindered(compilation); next.isPresent(); next = firstHindered(compilation)) {
            Nest nest = next.get();
            String obstacle = obstacle(compilation.plan(), nest).orElseThrow();
            Pins pins = compilation.resolution().of(nest);
            if (pins.matrix() != null
                    || pins.grid() != null
                    || pins.mapping() instanceof Mapping.BlockCyclic
                    || !tried.add(nest.id())) {
                throw SisalFile.cannotExpress(nest.span(), obstacle);
            }
            Matrix c = cheapest(compilation.planner(), nest);
            notes.add(Diagnostic.note(nest.span(), "SPMD SISAL cannot express " + obstacle + ", so it uses C = " + c));
            Choices pinned = compilation.settings().choices().with(nest, compilation.nests(), pins.withMatrix(c));
            compilation = compilation.with(compilation.settings().withChoices(pinned));
        }
        Plan plan = compilation.plan();
        if (plan.layouts().keySet().stream().anyMatch(array -> Shape.scalarOf(array.type()) == Type.Scalar.NULL)) {
            throw SisalFile.cannotExpress(wanted.entry().span(), "a distributed array of null");
        }
        for (Nest nest : plan.outline().nests()) {
            checkArrays(plan, nest);
            if (plan.decompositionOf(nest)
                    .filter(spread -> !spread.template().mapping().equals(Mapping.BLOCK))
                    .isPresent()) {
                notes.add(Diagnostic.note(
                        nest.span(),
                        "in SPMD SISAL the blocks of " + nest.id() + " have equal lengths, not equal work"));
            }
        }
        return new Found(plan, notes);
    }

    private static void checkArrays(Plan plan, Nest nest) {
        for (Variable array : nest.shapes().keySet()) {
            plan.layoutOf(array).map(Layout::matrix).filter(d -> d.rows() > 1).ifPresent(d -> {
                throw SisalFile.cannotExpress(nest.span(), "the processor grid D = " + d + " of " + nest.nameOf(array));
            });
        }
    }

    private static Optional<Nest> firstHindered(Compilation compilation) {
        return compilation.nests().stream()
                .filter(nest -> obstacle(compilation.plan(), nest).isPresent())
                .findFirst();
    }

    private static Matrix cheapest(Planner planner, Nest nest) {
        Stream<Matrix> mixed = LongStream.range(1, 1L << Math.min(nest.distributableDepth(), DEEPEST_EXHAUSTED))
                .mapToObj(bits -> Candidates.spreading(nest, bits));
        Map<Matrix, Double> seconds = new LinkedHashMap<>();
        Stream.of(Candidates.singleLoops(nest).stream(), Candidates.withoutCopies(nest).stream(), mixed)
                .flatMap(Function.identity())
                .distinct()
                .filter(c -> !nest.isSplitBy(c))
                .forEach(c -> {
                    Plan plan = planner.planWith(nest, c);
                    if (obstacle(plan, nest).isEmpty()) {
                        seconds.put(c, planner.secondsOf(plan));
                    }
                });
        return seconds.entrySet().stream()
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElseGet(() -> Candidates.sequential(nest));
    }

    /** What a plan does with a nest that cannot be expressed, if anything. */
    private static Optional<String> obstacle(Plan plan, Nest nest) {
        return plan.decompositionOf(nest).flatMap(decomposition -> obstacle(plan, nest, decomposition));
    }

    private static Optional<String> obstacle(Plan plan, Nest nest, Decomposition decomposition) {
        Matrix c = plan.matrixOf(nest);
        Mapping mapping = decomposition.template().mapping();
        if (mapping instanceof Mapping.BlockCyclic) {
            return Optional.of("the " + mapping + " mapping of " + nest.id());
        } else if (c.rows() > 1) {
            return Optional.of("the processor grid C = " + c + " of " + nest.id());
        } else if (nest.isSplitBy(c)) {
            return Optional.of("C = " + c + ", which spreads the reduction inside an iteration of " + nest.id());
        }
        return Optional.empty();
    }
}
