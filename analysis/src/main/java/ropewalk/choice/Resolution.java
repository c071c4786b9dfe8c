package ropewalk.choice;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.nest.NestIds;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;

/**
 * Choices held against the nests of one compilation.
 *
 * @param pins what fits, by nest id
 * @param stale a warning for each saved choice that is left out because it no longer fits
 */
public record Resolution(Map<String, Pins> pins, List<Diagnostic> stale) {
    /** Resolves the choices; throws {@link UnfitChoice} for an option that fits nothing. */
    public static Resolution of(Choices choices, List<Nest> nests, int ranks) {
        Map<String, Pins> wanted = new HashMap<>();
        List<Diagnostic> stale = new ArrayList<>();
        List<Optional<Nest>> found =
                choices.saved().stream().map(entry -> entry.key().find(nests)).toList();
        for (int k = 0; k < found.size(); k++) {
            Choices.Saved entry = choices.saved().get(k);
            Optional<Nest> nest = found.get(k);
            if (nest.isPresent() && found.indexOf(nest) == found.lastIndexOf(nest)) {
                wanted.put(nest.get().id(), entry.pins());
            } else {
                stale.add(Diagnostic.warning(
                        Span.NONE,
                        "the plan's choices for " + entry.key().id()
                                + (entry.key().iterators().isEmpty()
                                        ? ""
                                        : " (loops "
                                                + String.join(", ", entry.key().iterators()) + ")")
                                + " are not used: that nest is gone, or has changed too much to be recognised"));
            }
        }
        Map<String, Pins> given = new HashMap<>();
        // A grid is held against the C that goes with it, whatever the order of the options.
        choices.options().stream()
                .filter(option -> option.pins().grid() == null)
                .forEach(option -> apply(option, nests, ranks, given));
        choices.options().stream()
                .filter(option -> option.pins().grid() != null)
                .forEach(option -> apply(option, nests, ranks, given));
        Map<String, Pins> fitting = new HashMap<>();
        for (Nest nest : nests) {
            Pins both = given.getOrDefault(nest.id(), Pins.NONE).over(wanted.getOrDefault(nest.id(), Pins.NONE));
            Fit fit = Fit.of(nest, both, ranks);
            fit.misfits()
                    .forEach(misfit -> stale.add(
                            Diagnostic.warning(nest.span(), "a choice for " + nest.id() + " is not used: " + misfit)));
            fitting.put(nest.id(), fit.pins());
        }
        return new Resolution(fitting, stale);
    }

    /** For a program that shares out its own work: each rank runs every nest as it is written. */
    public static Resolution sequential(Choices choices, List<Nest> nests) {
        Map<String, Pins> pins = new HashMap<>();
        nests.forEach(nest -> pins.put(
                nest.id(), Pins.NONE.withMatrix(Matrix.zero(1, nest.loops().size()))));
        Diagnostic unused = Diagnostic.warning(
                Span.NONE, "the plan's choices are not used: a program that calls sm_ globals runs as written");
        return new Resolution(pins, choices.equals(Choices.NONE) ? List.of() : List.of(unused));
    }

    public Pins of(Nest nest) {
        return pins.getOrDefault(NestIds.wholeOf(nest.id()), Pins.NONE);
    }

    private static void apply(Choices.Option option, List<Nest> nests, int ranks, Map<String, Pins> given) {
        List<String> misfits = new ArrayList<>();
        boolean applied = false;
        for (Nest nest : nests.stream().filter(nest -> isMeant(option, nest)).toList()) {
            Pins both = option.pins().over(given.getOrDefault(nest.id(), Pins.NONE));
            Fit fit = Fit.of(nest, both, ranks);
            if (fit.misfits().isEmpty()) {
                given.put(nest.id(), both);
                applied = true;
            } else {
                misfits.add(nest.id() + ": " + fit.misfits().get(0));
            }
        }
        if (!misfits.isEmpty() && (!applied || option.nestId() != null)) {
            throw new UnfitChoice(misfits.get(0));
        } else if (!applied && (option.nestId() != null || option.pins().matrix() != null)) {
            Matrix c = option.pins().matrix();
            String missing = option.nestId() != null || c == null
                    ? "is named " + option.nestId()
                    : "has " + c.columns() + " loops, as C = " + c + " needs";
            throw new UnfitChoice("no nest " + missing + "; the program has " + listed(nests));
        }
    }

    private static boolean isMeant(Choices.Option option, Nest nest) {
        String id = option.nestId();
        Matrix c = option.pins().matrix();
        if (id != null) {
            return id.equalsIgnoreCase(nest.id()) || id.equalsIgnoreCase(NestIds.withoutCall(nest.id()));
        }
        return c == null || c.columns() == nest.loops().size() || c.columns() == nest.depth();
    }

    private static String listed(List<Nest> nests) {
        return nests.isEmpty()
                ? "no nests"
                : nests.stream()
                        .map(nest -> nest.id() + " (" + String.join(", ", nest.iterators()) + ")")
                        .collect(Collectors.joining(", "));
    }
}
