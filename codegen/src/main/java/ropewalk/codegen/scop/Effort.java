package ropewalk.codegen.scop;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import ropewalk.ir.Statement;
import ropewalk.sets.Allowance;
import ropewalk.source.Span;

/**
 * One try at a region's code, within a budget. Splitting loops at their guards is what can take exponential time, so a
 * second try leaves them plain.
 *
 * @param notes for the code's reader
 */
public record Effort(boolean plain, List<String> notes) {
    /** Why a region is left as it is, as a clause. */
    public static final String EXCEEDED = "its new loops are too intricate to generate within the budget";

    private static final Effort SIMPLER =
            new Effort(true, List.of("Its guards stay inside its loops, as splitting those would exceed the budget."));

    /** Empty if each try runs out, so the work must change nothing until its last operation on sets is over. */
    public static <T> Optional<T> within(boolean plain, Function<Effort, T> work) {
        return new Effort(plain, List.of()).tried(work).or(() -> plain ? Optional.empty() : SIMPLER.tried(work));
    }

    /** For work that gives the reason if it leaves a region as it is. */
    public static Optional<String> obstacleTo(boolean plain, Function<Effort, Optional<String>> work) {
        return within(plain, work).orElse(Optional.of(EXCEEDED));
    }

    private <T> Optional<T> tried(Function<Effort, T> work) {
        return new Allowance(Allowance.STAGE).payOr(() -> Optional.of(work.apply(this)), Optional::empty);
    }

    /** The statements, after the notes. */
    public List<Statement> noted(List<Statement> statements, Span span) {
        return Stream.concat(notes.stream().map(note -> new Statement.Comment(note, span)), statements.stream())
                .toList();
    }
}
