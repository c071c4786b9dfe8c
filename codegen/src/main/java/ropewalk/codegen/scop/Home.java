package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Variable;
import ropewalk.schedule.Schedule;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Relation;

/**
 * Where a temporary is declared. If each of its elements is used in one iteration of a loop only, it can be a local of
 * that loop's body, without the dimensions that do not vary there.
 *
 * @param loop null for the whole region
 * @param kept the positions of the subscripts that remain
 */
public record Home(Footprint temporary, Schedule.@Nullable Loop loop, int depth, List<Integer> kept) {
    public Variable variable() {
        return temporary.memory().declaration().variable();
    }

    /** The outermost place at which it has the fewest dimensions. */
    public static Home of(Footprint temporary, Schedule tree) {
        Home best = new Home(temporary, null, -1, Locals.allSubscripts(temporary));
        if (best.kept.isEmpty() || !temporary.memory().pitches().isEmpty() || Privates.isPassedWhole(temporary)) {
            return best;
        }
        List<Schedule.Loop> around = loopsAround(temporary, tree);
        try {
            for (int depth = 0; depth < around.size() && !best.kept.isEmpty(); depth++) {
                Relation elements = temporary.under(around.get(depth), depth + 1, access -> true);
                List<Integer> varying = best.kept.stream()
                        .filter(position -> !isSingleValued(coordinate(elements, position)))
                        .toList();
                if (varying.size() < best.kept.size() && isSingleValued(elements.inverse())) {
                    best = new Home(temporary, around.get(depth), depth, varying);
                }
            }
        } catch (BudgetExceeded tooHard) {
            return best;
        }
        return best;
    }

    /** The same for code that leaves out so many outer loops, unless it is outside that code. */
    public Optional<Home> inside(int loops) {
        return depth < loops ? Optional.empty() : Optional.of(new Home(temporary, loop, depth - loops, kept));
    }

    /** The loops that hold all its uses, outermost first. */
    private static List<Schedule.Loop> loopsAround(Footprint temporary, Schedule tree) {
        List<Schedule.Loop> loops = new ArrayList<>();
        if (tree instanceof Schedule.Loop loop) {
            loops.add(loop);
            loops.addAll(loopsAround(temporary, loop.body()));
        } else if (tree instanceof Schedule.Sequence sequence) {
            List<Schedule> users =
                    sequence.parts().stream().filter(temporary::isTouchedBy).toList();
            loops.addAll(users.size() == 1 ? loopsAround(temporary, users.get(0)) : List.of());
        }
        return loops;
    }

    private static Relation coordinate(Relation relation, int position) {
        List<String> kept = new ArrayList<>(relation.inputs());
        kept.add(relation.outputs().get(position));
        return Relation.of(relation.pairs().project(kept), relation.inputs().size());
    }

    static boolean isSingleValued(Relation relation) {
        return relation.inverse().andThen(relation).isSubsetOf(Relation.identity(relation.outputs()));
    }
}
