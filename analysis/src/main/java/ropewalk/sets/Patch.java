package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/** One convex piece of a leaf's times, and its shadows on the outer loops. */
final class Patch<L, S> {
    final Ordering.Leaf<L, S> leaf;
    final Scan<L, S> visit;

    /** Of the loops around it, outermost first. */
    final List<Ordering.Shape> shapes;

    private final Columns columns;
    private final Polyhedron[] shadows;
    private final List<List<long[]>> bounds = new ArrayList<>();

    Patch(
            Ordering.Leaf<L, S> leaf,
            Scan<L, S> visit,
            List<Ordering.Shape> shapes,
            Polyhedron times,
            Columns columns,
            Budget budget) {
        this.leaf = leaf;
        this.visit = visit;
        this.shapes = shapes;
        this.columns = columns;
        shadows = new Polyhedron[shapes.size() + 1];
        shadows[shapes.size()] = times;
        for (int depth = shapes.size() - 1; depth >= 0; depth--) {
            Polyhedron range = columns.defined(shadows[depth + 1], depth + 1);
            for (int floor : columns.floorsAt(depth + 1)) {
                range = range.uses(floor) ? eliminate(range, floor, budget) : range;
            }
            int counter = columns.counter(depth);
            bounds.add(
                    0,
                    range.halfSpaces().stream().filter(row -> row[counter] != 0).toList());
            shadows[depth] = eliminate(range, counter, budget);
        }
    }

    private static Polyhedron eliminate(Polyhedron polyhedron, int column, Budget budget) {
        Polyhedron shadow = LoopNest.project(polyhedron, column, budget);
        Redundancy.remove(shadow, new Polyhedron(shadow.width), budget);
        return shadow;
    }

    int depth() {
        return shapes.size();
    }

    /** Holds wherever the outer loops lead to one of its points. It is exact at the last level. */
    Polyhedron shadow(int level) {
        return shadows[level];
    }

    /** The inequalities that bound the loop at a depth. */
    List<long[]> bounds(int depth) {
        return bounds.get(depth);
    }

    /** The inequalities of a level that the piece states itself, so that no inner loop enforces them. */
    List<long[]> stated(int level) {
        return shadows[depth()].halfSpaces().stream()
                .filter(row -> columns.level(row) == level)
                .toList();
    }
}
