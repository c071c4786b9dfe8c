package ropewalk.tiling;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ropewalk.affine.Band;
import ropewalk.affine.Edge;
import ropewalk.affine.Nest;
import ropewalk.affine.PointGrain;
import ropewalk.affine.Row;
import ropewalk.affine.Statement;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Wishes;
import ropewalk.scop.ScopLoop;

/** The loops inside a tile in the order that the user names. Those not named go inside them, as the source has them. */
final class GivenOrder {
    private final Nest region;
    private final List<String> order;
    private final List<Integer> sizes;
    private @Nullable String objection;

    GivenOrder(Nest region, Wishes wishes) {
        this.region = region;
        this.order = wishes.tileOrder();
        this.sizes = wishes.tile();
    }

    /** Why some nest could not have the order, as a clause. */
    Optional<String> objection() {
        return Optional.ofNullable(objection);
    }

    Schedule of(Nest nest) {
        return Schedule.sequence(nest.components().stream().map(this::component).toList());
    }

    private Schedule component(Nest nest) {
        Optional<String> next = order.stream()
                .filter(name -> nest.directions(nest.lead()).moving(counter(nest.lead(), name)) >= 0)
                .findFirst();
        if (next.isEmpty()) {
            return new PointGrain().onOneThread(nest);
        }
        String name = next.get();
        for (ScopLoop loop : nest.lead().loops()) {
            boolean outside = nest.directions(nest.lead()).moving(nest.lead().forwards(loop.depth())) < 0;
            if (outside
                    && order.indexOf(loop.name()) > order.indexOf(name)
                    && (loop.depth() >= sizes.size() || sizes.get(loop.depth()) > 1)) {
                objection = "the order " + String.join(", ", order) + " needs the loop over " + loop.name()
                        + " inside the tiles, and it must stay outside them"
                        + region.edges().stream()
                                .filter(edge -> edge.dependence().isCarriedBy(loop))
                                .findFirst()
                                .map(edge -> " to keep " + edge)
                                .orElse("");
            }
        }
        Row written = Row.of(nest.statements(), statement -> counter(statement, name));
        Optional<Edge> against = nest.against(written);
        Optional<Row> row = against.isEmpty()
                ? Optional.of(written)
                : Band.plainest(nest).rows().stream()
                        .filter(each -> nest.name(each).equals(name))
                        .findFirst();
        if (row.isEmpty()) {
            objection = "the order " + String.join(", ", order) + " would reverse " + against.orElseThrow()
                    + " in the loop over " + name;
            return new PointGrain().onOneThread(nest);
        }
        return PointGrain.loop(nest, row.get(), this::of);
    }

    /** The form of the loop with a name, or zero if the statement is in none. */
    private static long[] counter(Statement statement, String name) {
        int depth = statement.loops().stream().map(ScopLoop::name).toList().indexOf(name);
        return depth < 0 ? new long[statement.width()] : statement.forwards(depth);
    }
}
