package ropewalk.choice;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ropewalk.linear.Matrix;
import ropewalk.scop.Scop;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;

/**
 * Choices held against the loop regions of one compilation.
 *
 * @param stale a warning for each saved choice whose region is not found
 */
public record RegionResolution(Map<Span, RegionPins> pins, List<Diagnostic> stale) {
    /** Throws {@link UnfitChoice} for an option that fits no region. */
    public static RegionResolution of(Choices choices, List<Scop> scops) {
        Map<Span, RegionPins> pins = new HashMap<>();
        for (Scop scop : scops) {
            Pins given = Pins.NONE;
            for (Choices.Option option : choices.options()) {
                given = isMeant(option, scop) ? option.pins().over(given) : given;
            }
            pins.put(
                    scop.span(),
                    choices.regions()
                            .option()
                            .withSpread(given)
                            .over(choices.regions().pinsOf(scop, scops)));
        }
        for (Choices.Option option : choices.options()) {
            Matrix c = option.pins().matrix();
            if (c != null && scops.stream().noneMatch(scop -> isMeant(option, scop))) {
                throw new UnfitChoice("no nest "
                        + (option.nestId() == null ? "" : "is named " + option.nestId() + " and ") + "has "
                        + c.columns()
                        + " loops, as C = " + c + " needs; the program has " + listed(scops));
            }
        }
        List<Diagnostic> stale = choices.regions().saved().stream()
                .filter(entry -> entry.key().find(scops).isEmpty())
                .map(entry -> Diagnostic.warning(
                        Span.NONE,
                        "the plan's choices for " + entry.key().id()
                                + " are not used: that region is gone, or has changed too much to be recognised"))
                .toList();
        return new RegionResolution(pins, stale);
    }

    public RegionPins of(Scop scop) {
        return pins.getOrDefault(scop.span(), RegionPins.NONE);
    }

    private static boolean isMeant(Choices.Option option, Scop scop) {
        Matrix c = option.pins().matrix();
        return (option.nestId() == null || option.nestId().equalsIgnoreCase(scop.id()))
                && (c == null || c.columns() == scop.depth());
    }

    private static String listed(List<Scop> scops) {
        return scops.isEmpty()
                ? "no nests"
                : scops.stream()
                        .map(scop -> scop.id() + " (" + scop.depth() + " deep)")
                        .collect(Collectors.joining(", "));
    }
}
