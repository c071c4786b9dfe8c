package ropewalk.affine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.regions.Part;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/** The loops that are open around a nest, and what ties their counters to its instances. */
record Counters(int depth, List<Tie> ties, Map<Row, Integer> tiled, Function<Instruction, IntegerSet> instances) {
    static final Counters NONE = new Counters(0, List.of(), Map.of(), Instruction::domain);

    /** Says that a row plus an expression in the counters is at least zero, or zero. */
    record Tie(Row row, Affine counters, boolean equality) {}

    Affine innermost() {
        return Affine.variable(name(depth - 1));
    }

    Counters deeper() {
        return new Counters(depth + 1, ties, tiled, instances);
    }

    Counters with(Tie tie) {
        return new Counters(depth, Stream.concat(ties.stream(), Stream.of(tie)).toList(), tiled, instances);
    }

    Counters inTile(Row row, Affine start, int size) {
        Map<Row, Integer> more = new LinkedHashMap<>(tiled);
        more.put(row, size);
        return new Counters(depth, ties, Collections.unmodifiableMap(more), instances)
                .with(new Tie(row, start.negate(), false))
                .with(new Tie(row.times(-1), start.plus(size - 1), false));
    }

    Counters within(Part part) {
        return new Counters(depth, ties, tiled, part::instances);
    }

    Schedule leaves(Statement statement) {
        List<Constraint> constraints = new ArrayList<>();
        for (Tie tie : ties) {
            constraints.add(
                    new Constraint(statement.affine(tie.row.at(statement)).plus(tie.counters), tie.equality));
        }
        List<String> names = IntStream.range(0, depth).mapToObj(Counters::name).toList();
        Relation time = Relation.of(statement.counters(), names, List.of(), constraints);
        List<Schedule> runs = new ArrayList<>();
        for (Instruction member : statement.members()) {
            runs.add(new Schedule.Run(member, time.intersectDomain(instances.apply(member))));
        }
        return Schedule.sequence(runs);
    }

    private static String name(int depth) {
        return "c." + depth;
    }
}
