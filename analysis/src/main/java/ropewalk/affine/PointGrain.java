package ropewalk.affine;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.schedule.Schedule.Role;

/** Single iterations, with the loops inside them in the source's order: the textbook's way. */
public final class PointGrain implements Grain {
    @Override
    public List<Row> preferred(Nest nest, Band band) {
        return band.rows();
    }

    @Override
    public List<Integer> sizes(Nest nest, Band band, List<Row> outermost) {
        return Collections.nCopies(outermost.size(), 1);
    }

    @Override
    public Schedule onOneThread(Nest nest) {
        return Schedule.sequence(nest.components().stream().map(this::component).toList());
    }

    /** A loop on one thread over a row that no dependence runs against. */
    public static Schedule loop(Nest nest, Row row, Function<Nest, Schedule> body) {
        Manner manner = nest.isParallel(row) ? Manner.INDEPENDENT : Manner.SEQUENTIAL;
        return nest.loop(nest.name(row), Role.POINT, manner, body.apply(nest.inside(row)));
    }

    private Schedule component(Nest nest) {
        if (nest.isLeaf()) {
            return nest.leaves();
        }
        List<Row> rows = Band.plainest(nest).rows();
        return rows.isEmpty()
                ? SourceLoops.carrier(nest, this::onOneThread)
                : loop(nest, rows.get(0), this::onOneThread);
    }
}
