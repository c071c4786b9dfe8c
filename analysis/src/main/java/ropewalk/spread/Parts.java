package ropewalk.spread;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Memory;
import ropewalk.sets.Condition;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;

/** Collects what one transfer moves, and puts it in the form that is quickest to scan. */
final class Parts {
    private record Key(Variable array, Holder senders, Holder receivers, int writerDepth) {}

    private final DataFlow flow;
    private final Map<Key, Condition> conditions = new LinkedHashMap<>();
    private final Map<Key, List<String>> reads = new LinkedHashMap<>();

    Parts(DataFlow flow) {
        this.flow = flow;
    }

    /** The condition joins the writer, with so many coordinates, the two virtual processors and the element. */
    void add(Access access, Holder senders, Holder receivers, int writerDepth, Condition moved) {
        if (!moved.isFalse()) {
            Key key = new Key(access.array(), senders, receivers, writerDepth);
            conditions.merge(key, moved, Condition::or);
            reads.computeIfAbsent(key, unused -> new ArrayList<>()).add(access.text());
        }
    }

    List<Part> all() {
        List<Part> parts = new ArrayList<>();
        conditions.forEach((key, moved) -> parts.add(new Part(
                key.array(),
                key.senders(),
                key.receivers(),
                List.copyOf(reads.getOrDefault(key, List.of())),
                moved.exists(Axes.WRITER.names(key.writerDepth())),
                scanned(key, moved))));
        return parts;
    }

    /**
     * Many instances may read a value, so the receiver is always eliminated. Only one writes it, so where that would
     * split the set into cases, the writer's coordinates are scanned instead.
     */
    private IntegerSet scanned(Key key, Condition moved) {
        int receiver = key.receivers().dimensions();
        Condition between = moved.and(Axes.RECEIVER.inBlock(receiver))
                .and(Axes.SENDER.inBlock(key.senders().dimensions()))
                .exists(Axes.RECEIVER.names(receiver))
                .explicit();
        List<String> helpers = new ArrayList<>(
                Lists.concat(Axes.SENDER.names(key.senders().dimensions()), Axes.WRITER.names(key.writerDepth())));
        for (int k = helpers.size() - 1; k >= 0; k--) {
            Condition without = between.exists(List.of(helpers.get(k)));
            if (without.isExplicit()) {
                between = without;
                helpers.remove(k);
            }
        }
        return between.over(Lists.concat(helpers, inOrderOfMemory(flow.scop().memoryOf(key.array()))))
                .coalesce();
    }

    private static List<String> inOrderOfMemory(Memory memory) {
        List<List<String>> subscripts = new ArrayList<>();
        int recovered = memory.pitches().size() + 1;
        for (int from = 0; from < memory.rank(); from = Math.max(recovered, from + 1)) {
            subscripts.add(Axes.ELEMENT.names(from, Math.max(recovered, from + 1)));
        }
        return memory.declaration().slowestFirst(subscripts).stream()
                .flatMap(List::stream)
                .toList();
    }
}
