package ropewalk.verify;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.execute.Arguments;
import ropewalk.execute.KernelInterpreter;
import ropewalk.interpret.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.scop.Access;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Range;
import ropewalk.types.Type;

/** Makes seeded input for an imperative kernel, with each pointer's array as long as its regions need. */
public final class KernelInput {
    private final ImperativeCompilation compilation;
    private final Map<Variable, Long> integers;

    private KernelInput(ImperativeCompilation compilation, Map<String, Long> given) {
        this.compilation = compilation;
        this.integers = Arguments.integers(compilation.kernel(), given, Arguments.USUAL_SIZE);
    }

    public static List<Value> generate(ImperativeCompilation compilation, Map<String, Long> given, long seed) {
        KernelInput input = new KernelInput(compilation, given);
        return Arguments.generate(compilation.kernel(), input.integers, input::openExtent, seed);
    }

    /** Room for every subscript that the regions are known to use, and at least for the largest size and a border. */
    private long openExtent(Declaration array) {
        long largest = integers.values().stream().mapToLong(Math::abs).max().orElse(Arguments.USUAL_SIZE);
        List<OptionalLong> reaches = compilation.kernelRegions().stream()
                .map(RegionPlan::scop)
                .flatMap(scop -> scop.instructions().stream()
                        .flatMap(instruction -> instruction.accesses().stream())
                        .filter(access -> access.array().equals(array.variable()))
                        .map(access -> reach(scop, access)))
                .toList();
        boolean known = !reaches.isEmpty() && reaches.stream().allMatch(OptionalLong::isPresent);
        // What is not known may well be a flattened matrix.
        long guess = array.dimensions().size() == 1 && largest <= 1000 ? (largest + 2) * (largest + 2) : largest + 2;
        return Math.max(
                known ? largest : guess,
                reaches.stream().mapToLong(reach -> reach.orElse(0) + 1).max().orElse(0));
    }

    /** The largest subscript of an access, if its region's parameters depend on the kernel's integer inputs alone. */
    private OptionalLong reach(Scop scop, Access access) {
        Map<String, Long> sizes = new HashMap<>();
        scop.parameters().forEach((name, value) -> {
            if (Trees.free(value).stream()
                    .allMatch(variable -> integers.containsKey(variable)
                            || scop.unit().declarationOf(variable).scope() == Declaration.Scope.MACRO)) {
                sizes.put(name, KernelInterpreter.evaluate(scop.unit(), value, integers));
            }
        });
        IntegerSet elements = access.elements().range().bind(sizes);
        if (sizes.size() < scop.parameters().size()
                || (!access.certain() && access.subscripts().contains(Optional.empty()))) {
            return OptionalLong.empty();
        }
        List<Expr> corner = elements.dimensions().stream()
                .map(dimension -> Exprs.constant(
                        Type.Scalar.LONG,
                        elements.range(Affine.variable(dimension))
                                .map(Range::max)
                                .orElse(0L)))
                .toList();
        return ((Expr.Apply) scop.memoryOf(access.array()).cell(corner))
                .operands().stream()
                        .skip(1)
                        .mapToLong(subscript -> KernelInterpreter.evaluate(scop.unit(), subscript, integers))
                        .max();
    }
}
