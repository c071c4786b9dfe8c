package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.codegen.scop.Places.StandIn;
import ropewalk.codegen.scop.SetLowering.Interval;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Declaration.Dimension;
import ropewalk.procedure.Storage;
import ropewalk.types.Type;

/** Makes the variables that generated code declares for itself, and keeps their declarations. */
final class Locals {
    private final Map<Variable, Declaration> declarations = new LinkedHashMap<>();
    private final SetLowering sets;

    Locals(SetLowering sets) {
        this.sets = sets;
    }

    Map<Variable, Declaration> declarations() {
        return declarations;
    }

    static List<Integer> allSubscripts(Footprint footprint) {
        return IntStream.range(0, footprint.memory().declaration().dimensions().size())
                .boxed()
                .toList();
    }

    /** Whether the region's accesses, or the declaration, say how large a copy must be. */
    boolean canSize(Footprint footprint) {
        return allSubscripts(footprint).stream()
                .allMatch(position -> dimension(footprint, position).isPresent());
    }

    /** A variable like the original, with some of its dimensions. */
    StandIn like(Footprint footprint, List<Integer> kept, String suffix) {
        Declaration original = footprint.memory().declaration();
        List<Dimension> dimensions = new ArrayList<>();
        kept.forEach(position -> dimensions.add(dimension(footprint, position).orElseThrow()));
        Storage storage = original.storage();
        Variable local = new Variable(
                original.variable().name() + suffix,
                kept.isEmpty() ? storage.type() : new Type.Dense(storage.type(), kept.size()));
        declarations.put(
                local,
                new Declaration(
                        local,
                        storage,
                        dimensions,
                        original.order() == Declaration.Order.ROW_POINTERS
                                ? Declaration.Order.ROW_MAJOR
                                : original.order(),
                        Declaration.Scope.LOCAL,
                        Declaration.Sharing.NONE,
                        List.of(),
                        original.span()));
        return new StandIn(local, kept);
    }

    private Optional<Dimension> dimension(Footprint footprint, int position) {
        Optional<Interval> reach = footprint.reach(position, sets);
        return reach.map(interval -> new Dimension(interval.low(), sets.length(interval)));
    }
}
