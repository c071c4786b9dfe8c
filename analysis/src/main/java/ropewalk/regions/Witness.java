package ropewalk.regions;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.dependence.Dependence;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Wording;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;
import ropewalk.types.Type;

/**
 * Two concrete instances that a dependence orders, and the element that they share.
 *
 * @param earlier the counters of the source's instance, outermost first
 * @param element its subscripts, as the region's {@link Memory} has them
 * @param sizes the values of the parameters
 */
public record Witness(
        Dependence dependence, List<Long> earlier, List<Long> later, List<Long> element, Map<String, Long> sizes) {
    /** Sizes below this make odd examples. */
    private static final int FAIR_SIZE = 4;

    /** An early pair, for small sizes. */
    public static Witness of(Dependence dependence) {
        Relation pairs = dependence.pairs();
        Relation written = dependence.from().elements();
        IntegerSet fair = pairs.pairs();
        for (String parameter : pairs.parameters()) {
            IntegerSet larger =
                    fair.intersect(List.of(Constraint.atLeast(Affine.variable(parameter), Affine.of(FAIR_SIZE))));
            fair = larger.isEmpty() ? fair : larger;
        }
        Map<String, Long> sizes = new LinkedHashMap<>(fair.sample().orElseThrow());
        sizes.keySet().retainAll(pairs.parameters());
        Map<String, Long> first =
                pairs.pairs().bind(sizes).lexicographicMinimum().sample().orElseThrow();
        List<Long> earlier = pairs.inputs().stream().map(first::get).toList();
        List<Long> later = pairs.outputs().stream().map(first::get).toList();
        IntegerSet shared =
                at(written, earlier, sizes).intersect(at(dependence.to().elements(), later, sizes));
        List<Long> element = shared.sample()
                .map(point -> shared.dimensions().stream().map(point::get).toList())
                .orElse(List.of());
        return new Witness(dependence, earlier, later, element, Collections.unmodifiableMap(sizes));
    }

    private static IntegerSet at(Relation elements, List<Long> instance, Map<String, Long> sizes) {
        return elements.bind(sizes)
                .intersect(IntStream.range(0, instance.size())
                        .mapToObj(depth -> Constraint.equal(
                                Affine.variable(elements.inputs().get(depth)), Affine.of(instance.get(depth))))
                        .toList())
                .range();
    }

    /** Such as "iteration (i=1, j=2) reads a[1][1], which (i=1, j=1) writes". */
    public String clause(Scop scop) {
        return "iteration " + tuple(dependence.sink(), later) + " " + verb(dependence.to()) + " " + elementText(scop)
                + ", which " + tuple(dependence.source(), earlier) + " " + verb(dependence.from());
    }

    /** As the user would write it. */
    public String elementText(Scop scop) {
        Memory memory = scop.memoryOf(dependence.from().array());
        List<Expr> subscripts = element.stream()
                .map(value -> Exprs.constant(Type.Scalar.LONG, value))
                .toList();
        return Wording.of(memory.cell(subscripts), scop.unit());
    }

    private String verb(Access access) {
        String verb = access.writes() ? "write" : "read";
        boolean guessed = !dependence.exact()
                && dependence.from().certain()
                && dependence.to().certain();
        return access.certain() && !guessed ? verb + "s" : "may " + verb;
    }

    private static String tuple(Instruction instruction, List<Long> values) {
        return instruction.loops().stream()
                .map(loop -> loop.source().counter().name() + "=" + values.get(loop.depth()))
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
