package ropewalk.affine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gathers consecutive components of a nest under one parallel loop, which saves a barrier and keeps their data with one
 * thread. Only that loop is shared, and the component with the most work has it along the row that it prefers, so
 * fusion costs neither parallelism nor the freedom to order each component's inner loops.
 */
final class Fusion {
    private static final int MOST_CHOICES = 8;
    private static final int LIGHTER = 16;

    /**
     * Components that run together.
     *
     * @param main the one with the most work
     * @param choices rows that are parallel for them all, best first; none only if there is one component
     */
    record Group(Nest all, Nest main, double work, Band band, List<Row> choices) {
        /** The row of the main component's band that the best choice extends. */
        Row mainRow() {
            Statement lead = main.lead();
            return band.rows().stream()
                    .filter(row -> row.at(lead) == choices.get(0).at(lead))
                    .findFirst()
                    .orElseThrow();
        }
    }

    private Fusion() {}

    static List<Group> of(Nest nest, Grain grain, Extents extents) {
        List<Group> groups = new ArrayList<>();
        for (Nest component : nest.components()) {
            Band band = Band.of(component);
            List<Row> parallel = band.rows().stream().anyMatch(component::isParallel)
                    ? grain.preferred(component, band).stream()
                            .filter(component::isParallel)
                            .toList()
                    : List.of();
            Group group = new Group(component, component, extents.work(component), band, parallel);
            // Lighter groups that only a later one is tied to join it one by one.
            while (!groups.isEmpty()) {
                Optional<Group> both = fused(nest, groups.get(groups.size() - 1), group);
                if (both.isEmpty()) {
                    break;
                }
                groups.remove(groups.size() - 1);
                group = both.get();
            }
            groups.add(group);
        }
        return groups;
    }

    private static Optional<Group> fused(Nest nest, Group first, Group second) {
        if (first.choices.isEmpty() || second.choices.isEmpty()) {
            return Optional.empty();
        }
        Nest both = nest.only(Stream.concat(first.all.statements().stream(), second.all.statements().stream())
                .toList());
        boolean tied = both.edges().size()
                > first.all.edges().size() + second.all.edges().size();
        List<Row> choices = open(first, second).stream()
                .flatMap(row -> open(second, first).stream().map(row::beside))
                .filter(row -> (tied || isSharedLoop(row, first.all.lead(), second.all.lead())) && both.isParallel(row))
                .limit(MOST_CHOICES)
                .toList();
        Group main = first.work >= second.work ? first : second;
        return choices.isEmpty()
                ? Optional.empty()
                : Optional.of(new Group(both, main.main, main.work, main.band, choices));
    }

    /** A group gives up its best row only for the sake of one with far more work. */
    private static List<Row> open(Group group, Group other) {
        if (LIGHTER * group.work < other.work) {
            return group.choices;
        }
        Statement lead = group.main.lead();
        return group.choices.stream()
                .filter(row -> row.at(lead) == group.choices.get(0).at(lead))
                .toList();
    }

    private static boolean isSharedLoop(Row row, Statement first, Statement second) {
        int depth = first.innermostIn(row.at(first));
        return depth >= 0
                && depth == second.innermostIn(row.at(second))
                && first.loops().get(depth).equals(second.loops().get(depth));
    }
}
