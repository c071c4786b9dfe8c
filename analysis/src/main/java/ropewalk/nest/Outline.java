package ropewalk.nest;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import ropewalk.ir.Expr;
import ropewalk.ir.Program;
import ropewalk.ir.Variable;
import ropewalk.source.Span;

/**
 * A program as distribution sees it: its nests, and the other places where arrays are read or change names.
 *
 * @param program the program whose statements the sites point into
 * @param definitions the value of each variable that a let outside the nests defines
 * @param assigned the variables that are assigned outside the nests
 * @param sources for an array that is only another name, the arrays that it may be, the last assigned first
 * @param shapes of the inputs, and of the arrays that nests build
 * @param split the nests of the program that the sites replace by their halves
 * @param plain whether the program is to be planned and run as a textbook would have it
 */
public record Outline(
        Program program,
        Symbols symbols,
        List<Site> sites,
        Map<Variable, Expr> definitions,
        Set<Variable> assigned,
        Map<Variable, List<Variable>> sources,
        Map<Variable, Shape> shapes,
        List<Site.OfNest> split,
        boolean plain) {

    /** Outlines a program whose calls are inlined; {@code nestIds} names the outermost foralls of the source. */
    public static Outline of(Program program, Map<Span, String> nestIds, boolean plain) {
        return new Outliner(Normaliser.normalise(program), nestIds).outline(plain);
    }

    public List<Nest> nests() {
        return sites.stream()
                .filter(Site.OfNest.class::isInstance)
                .map(site -> ((Site.OfNest) site).nest())
                .toList();
    }

    /** This outline with the nests that pass the test replaced by their halves. */
    public Outline splitting(Predicate<Nest> test) {
        List<Site> expanded = new ArrayList<>();
        List<Site.OfNest> replaced = new ArrayList<>();
        for (Site site : sites) {
            if (site instanceof Site.OfNest at && !at.halves().isEmpty() && test.test(at.nest())) {
                expanded.addAll(at.halves());
                replaced.add(at);
            } else {
                expanded.add(site);
            }
        }
        return new Outline(program, symbols, expanded, definitions, assigned, sources, shapes, replaced, plain);
    }

    /** Whether an array only passes totals from one half of a nest to the other. */
    public boolean isTotals(Variable array) {
        return split.stream()
                .anyMatch(whole -> whole.halves().get(0).nest().results().containsKey(array));
    }

    public List<Variable> inputs() {
        return program.entry().parameters();
    }

    /** The array that a let merely names again, or else the array itself. */
    public Variable named(Variable array) {
        List<Variable> source = sources.get(array);
        return source == null || assigned.contains(array) ? array : named(source.get(0));
    }

    /** The arrays that are not mere names and that a variable may hold, the last assigned first. */
    public List<Variable> originsOf(Variable array) {
        Set<Variable> reached = new LinkedHashSet<>();
        reach(array, reached);
        return reached.stream()
                .filter(variable -> !sources.containsKey(variable))
                .toList();
    }

    private void reach(Variable array, Set<Variable> reached) {
        if (reached.add(array)) {
            sources.getOrDefault(array, List.of()).forEach(source -> reach(source, reached));
        }
    }
}
