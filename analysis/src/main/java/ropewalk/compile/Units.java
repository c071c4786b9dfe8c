package ropewalk.compile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import ropewalk.c.Preprocessing;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.regions.Regions;
import ropewalk.scop.Scop;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Reads imperative files, each by the front end that its name calls for, and finds what to run and what to transform. */
final class Units {
    private record Candidate(Kernel kernel, long regions) {}

    private Units() {}

    /** The reading of each file; or the errors of all of them. */
    static List<Reading> read(List<Source> sources, Preprocessing preprocessing) {
        return CompileError.ofAll(sources, source -> {
            if (!source.language().isImperative()) {
                throw new CompileError(
                        Span.NONE,
                        source.name() + " cannot be part of a program in "
                                + sources.get(0).language().title());
            }
            return Reading.of(source, preprocessing);
        });
    }

    /** Where one file marks its regions, the files that mark none are left as they are. */
    static List<Regions> regions(List<Unit> units) {
        List<Unit> marking = units.stream()
                .filter(unit -> unit.procedures().stream()
                        .flatMap(procedure -> Steps.all(procedure.body()))
                        .anyMatch(Step.Marked.class::isInstance))
                .toList();
        return (marking.isEmpty() ? units : marking).stream().map(Regions::of).toList();
    }

    /** The one that is named; or else a main program that only computes; or else what leads to the most regions. */
    static Kernel kernel(List<Unit> units, List<Scop> regions, @Nullable String named) {
        List<Candidate> all = new ArrayList<>();
        for (Unit unit : units) {
            Effects effects = new Effects(unit);
            for (Procedure procedure : unit.procedures()) {
                if (named == null
                        || procedure.name().equals(named)
                        || (unit.source().language().isFortran()
                                && procedure.name().equalsIgnoreCase(named))) {
                    Kernel kernel = Kernel.of(unit, procedure);
                    all.add(new Candidate(
                            kernel,
                            regions.stream()
                                    .filter(isReachedFrom(kernel, effects))
                                    .count()));
                }
            }
        }
        return all.stream()
                .max(Comparator.comparing(
                                (Candidate one) -> one.kernel().obstacle().isEmpty() && hasResults(one.kernel()))
                        .thenComparing(Candidate::regions)
                        .thenComparing(one -> one.kernel().procedure().main()))
                .orElseThrow(() -> new CompileError(Span.NONE, missing(units, named)))
                .kernel();
    }

    /** C's main returns a status, which says nothing of what it computed. */
    private static boolean hasResults(Kernel kernel) {
        return kernel.signature().results().size()
                > (kernel.procedure().main() && kernel.procedure().result() != null ? 1 : 0);
    }

    /** The effects are those of the kernel's unit. */
    static Predicate<Scop> isReachedFrom(Kernel kernel, Effects effects) {
        Set<String> reached = effects.reachedFrom(kernel.procedure()).stream()
                .map(Procedure::name)
                .collect(Collectors.toSet());
        return region -> region.unit().source().equals(kernel.unit().source())
                && reached.contains(region.procedure().name());
    }

    private static String missing(List<Unit> units, @Nullable String named) {
        String defined = units.stream()
                .flatMap(unit -> unit.procedures().stream())
                .map(Procedure::name)
                .collect(Collectors.joining(", "));
        return defined.isEmpty()
                ? "there is no function to start from"
                : "there is no function " + named + " to start from; choose one of " + defined + " with --entry";
    }
}
