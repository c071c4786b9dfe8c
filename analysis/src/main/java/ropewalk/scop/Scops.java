package ropewalk.scop;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Unit;
import ropewalk.source.Diagnostic;

/** Finds the regions of a file, and says why any loop is in none. */
public final class Scops {
    /** The instructions of one region. */
    public static final int MOST_STATEMENTS = 200;

    /** The loops around one instruction of a region. */
    public static final int DEEPEST = 12;

    /** With a note for each loop that could have been in a region and is not, naming the cause. */
    public record Found(List<Scop> scops, List<Diagnostic> notes) {}

    private Scops() {}

    /** The marked regions if the file has any, and otherwise every run of analysable loops, in the order of the source. */
    public static List<Scop> of(Unit unit) {
        return find(unit, scop -> true).scops();
    }

    /** As {@link #of}. A region that fails the test is too costly to analyse, so its parts are tried instead. */
    public static Found find(Unit unit, Predicate<Scop> tractable) {
        return new RegionFinder(unit, tractable).found();
    }

    /**
     * A loop by itself, in a region or not, for questions about its iterations. Its bounds and step need not be affine, so
     * no code may be made from the result.
     */
    public static Optional<Scop> alone(Unit unit, Procedure procedure, Step.Count loop) {
        Surroundings around = new Surroundings(unit, procedure, new Uses(unit));
        return around.obstacle(List.of(loop)).isPresent()
                ? Optional.empty()
                : Extraction.alone(around, loop)
                        .filter(scop -> scop.loops().get(0).source().equals(loop));
    }

    /** Why a loop is no region by itself, as a clause. */
    public static String cause(Unit unit, Procedure procedure, Step loop) {
        return new Surroundings(unit, procedure, new Uses(unit)).cause(loop);
    }

    /** The region that is just one of a procedure's loops. If there is none, the cause is made into what is thrown. */
    public static Scop around(Unit unit, Procedure procedure, Step loop, Function<String, RuntimeException> failure) {
        Surroundings around = new Surroundings(unit, procedure, new Uses(unit));
        return Optional.of(List.of(loop))
                .filter(steps -> around.obstacle(steps).isEmpty())
                .flatMap(steps -> Extraction.of(around, procedure.name(), steps, loop.span()))
                .orElseThrow(() -> failure.apply(around.cause(loop)));
    }
}
