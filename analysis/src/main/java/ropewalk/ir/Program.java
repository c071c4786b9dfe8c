package ropewalk.ir;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A whole program. No routine calls the entry.
 *
 * @param routines those that the entry reaches, with names that differ from each other and from the entry's
 * @param onEveryRank whether all ranks run the entry; otherwise rank 0 runs it alone
 */
public record Program(Routine entry, List<Routine> routines, boolean onEveryRank) {
    /** The entry, then the other routines. */
    public List<Routine> all() {
        return Stream.concat(Stream.of(entry), routines.stream()).toList();
    }

    /** Whether the program passes messages of its own, so that a call of any routine may have an effect. */
    public boolean passesMessages() {
        return all().stream()
                .flatMap(routine -> Trees.subexpressions(routine.body()))
                .anyMatch(Operation.Support.MESSAGES::equals);
    }

    public Program map(UnaryOperator<Routine> pass) {
        return new Program(pass.apply(entry), routines.stream().map(pass).toList(), onEveryRank);
    }
}
