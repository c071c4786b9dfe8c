package ropewalk.viz.space;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.viz.draw.Ink;

/**
 * Who has a cell. A space has few different holdings, however many cells it has.
 *
 * @param rank who runs or owns it, or {@link Space.Cell#SHARED}
 * @param borrowers the other ranks in whose halo it lies, in rising order
 */
record Holding(int rank, List<Integer> borrowers) {
    /** Numbers holdings from 0, as they come. */
    static final class Register {
        private final List<Holding> holdings = new ArrayList<>();
        private final Map<Holding, Integer> numbers = new HashMap<>();

        int number(Holding holding) {
            return numbers.computeIfAbsent(holding, fresh -> {
                holdings.add(fresh);
                return holdings.size() - 1;
            });
        }

        Holding get(int number) {
            return holdings.get(number);
        }

        /** Renumbers the kinds so that no holding is left over, and gives those that remain. */
        List<Holding> compact(int[] kinds) {
            List<Holding> used = new ArrayList<>();
            int[] renumbered = new int[holdings.size()];
            for (int cell = 0; cell < kinds.length; cell++) {
                if (renumbered[kinds[cell]] == 0) {
                    used.add(holdings.get(kinds[cell]));
                    renumbered[kinds[cell]] = used.size();
                }
                kinds[cell] = renumbered[kinds[cell]] - 1;
            }
            return used;
        }
    }

    Holding lentTo(List<Integer> others) {
        return new Holding(
                rank,
                Stream.concat(borrowers.stream(), others.stream())
                        .filter(other -> other != rank)
                        .distinct()
                        .sorted()
                        .toList());
    }

    Holding mergedWith(Holding other) {
        return new Holding(rank == other.rank ? rank : Space.Cell.SHARED, borrowers).lentTo(other.borrowers);
    }

    Ink ink() {
        return rank == Space.Cell.SHARED ? Ink.Role.MUTED.blend(Ink.Role.PAPER, 0.5) : new Ink.OfRank(rank);
    }

    boolean heldBy(int holder) {
        return rank == holder || rank == Space.Cell.SHARED;
    }

    /** With a focus, only that rank counts. */
    List<Integer> borrowers(OptionalInt focus) {
        return borrowers.stream().filter(other -> focus.orElse(other) == other).toList();
    }

    String describe() {
        String sent = borrowers.stream().map(String::valueOf).collect(Collectors.joining(", "));
        return (rank == Space.Cell.SHARED ? "on several ranks" : "on rank " + rank)
                + (sent.isEmpty() ? "" : ", sent to " + sent);
    }
}
