package ropewalk.cost;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.mapping.Mapping;
import ropewalk.nest.Nest;
import ropewalk.nest.Outline;
import ropewalk.sets.Constraint;

/** Why the outer iterations of a nest may differ in their work in a way that no count of them shows. */
public enum Unevenness {
    /** Each runs a loop with a test, or a recursive function. */
    UNKNOWN_TRIPS(1),
    /** A test compares the index with something that changes from run to run, as when the active rows shrink. */
    MOVING_BORDER(8);

    private final int blockSize;

    Unevenness(int blockSize) {
        this.blockSize = blockSize;
    }

    /** The mapping that evens such work out. A nest that runs many times has fewer blocks to list for its exchanges. */
    public Mapping remedy() {
        return new Mapping.BlockCyclic(blockSize);
    }

    /** Empty too for a single loop, which dealing out would cut too short to vectorise. */
    public static Optional<Unevenness> of(Outline outline, Nest nest) {
        if (outline.plain() || nest.depth() < 2) {
            return Optional.empty();
        } else if (Trees.statements(nest.spine().root().body())
                .anyMatch(statement -> statement instanceof Statement.While || statement instanceof Statement.Call)) {
            return Optional.of(UNKNOWN_TRIPS);
        }
        String index = nest.iterators().get(0);
        List<Constraint> bounds = nest.bounds(nest.depth());
        Set<Constraint> tests = nest.references().stream()
                .flatMap(reference -> reference.guard().stream().flatMap(List::stream))
                .filter(test -> !bounds.contains(test))
                .collect(Collectors.toSet());
        boolean moves = tests.stream()
                .anyMatch(test -> !test.equality()
                        && test.expression().coefficient(index) != 0
                        && outline.symbols().dependsOn(test.expression(), outline.assigned()::contains));
        return moves ? Optional.of(MOVING_BORDER) : Optional.empty();
    }
}
