package ropewalk.affine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.Relation;

/** The loops that are open around a nest, and what ties their counters to its instances. */
record Counters(int depth, List<Tie> ties, Map<Row, Integer> tiled) {
    static final Counters NONE = new Counters(0, List.of(), Map.of());

    /** Says that a row plus an expression in the counters is at least zero, or zero. */
    record Tie(Row row, Affine counters, boolean equality) {}

    Affine innermost() {
        return Affine.variable(name(depth - 1));
    }

    Counters deeper() {
        return new Counters(depth + 1, ties, tiled);
    }

    Counters with(Tie tie) {
        return new Counters(depth, Stream.concat(ties.stream(), Stream.of(tie)).toList(), tiled);
    }

    Counters inTile(Row row, Affine start, int size) {
        Map<Row, Integer> more = new LinkedHashMap<>(tiled);
        more.put(row, size);
        return new Counters(depth, ties, Collections.unmodifiableMap(more))
                .with(new Tie(row, start.negate(), false))
                .with(new Tie(row.times(-1), start.plus(size - 1), false));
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
            runs.add(new Schedule.Run(member, time.intersectDomain(member.domain())));
        }
        return Schedule.sequence(runs);
    }

    private static String name(int depth) {
        return "c." + depth;
    }
}
