package ropewalk.aligned;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ropewalk.sets.Affine;
import ropewalk.sisal.syntax.SisalParser.DefinitionContext;
import ropewalk.sisal.syntax.SisalParser.SubscriptContext;

/**
 * A subscripted array in the source of a nest.
 *
 * @param form equal for reads of the same element
 * @param path from the start of the nest
 */
record Read(SubscriptContext syntax, Affine form, List<Step> path) {
    List<Step.Level> levels() {
        return levelsOf(path);
    }

    static List<Step.Level> levelsOf(List<Step> steps) {
        return steps.stream()
                .filter(Step.Level.class::isInstance)
                .map(Step.Level.class::cast)
                .toList();
    }

    /**
     * As much of the path as decides whether the read happens, and what it reads. The levels of the spine all stay, and
     * so do inner levels that something below them depends on.
     */
    List<Step> slice(int depth) {
        List<Step.Level> spine = new ArrayList<>();
        int dimensions = 0;
        for (Step.Level level : levels()) {
            if (dimensions < depth) {
                spine.add(level);
            }
            dimensions += level.starts().size();
        }
        Set<String> needed = new HashSet<>(Syntax.uses(syntax));
        Deque<Step> kept = new ArrayDeque<>();
        for (int i = path.size() - 1; i >= 0; i--) {
            Step step = path.get(i);
            if (step instanceof Step.Definitions definitions) {
                List<DefinitionContext> used = used(definitions.pieces(), needed);
                if (!used.isEmpty()) {
                    kept.push(new Step.Definitions(used, definitions.list()));
                }
            } else {
                boolean idle = step instanceof Step.Level level
                        && !spine.contains(level)
                        && Collections.disjoint(level.binds(), needed);
                kept.push(idle ? new Step.Entered(((Step.Level) step).pieces()) : step);
                needed.removeAll(step.binds());
                step.pieces().forEach(piece -> needed.addAll(Syntax.uses(piece)));
            }
        }
        return List.copyOf(kept);
    }

    /** The definitions that give what is needed, which then becomes what they need. */
    private static List<DefinitionContext> used(List<DefinitionContext> definitions, Set<String> needed) {
        Deque<DefinitionContext> used = new ArrayDeque<>();
        for (int i = definitions.size() - 1; i >= 0; i--) {
            DefinitionContext definition = definitions.get(i);
            if (needed.removeAll(Set.copyOf(Syntax.defined(definition)))) {
                used.push(definition);
                needed.addAll(Syntax.uses(definition));
            }
        }
        return List.copyOf(used);
    }
}
