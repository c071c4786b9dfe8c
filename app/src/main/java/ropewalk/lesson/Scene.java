package ropewalk.lesson;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.RegionPlan;
import ropewalk.cost.NestCost;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.picture.NestPicture;
import ropewalk.scop.Scop;

/** A view, with its program analysed under the view's ranks, size and choices. */
record Scene(View view, Compiled program) {
    /** Shares the stages of {@code analysed}, an earlier compilation of the same program. */
    static Scene of(View view, Compiled analysed) {
        if (!(analysed instanceof Compilation sisal)) {
            // A schedule is chosen as for large sizes, and only pictured at the view's.
            return new Scene(
                    view,
                    analysed.with(analysed.settings().withRanks(view.ranks()).withChoices(view.choices())));
        }
        Set<String> inputs = sisal.sizes(Map.of(), 1).integerInputs().keySet();
        Map<String, Long> sizes = (inputs.isEmpty() ? Set.of("n") : inputs)
                .stream().collect(Collectors.toMap(name -> name, name -> (long) view.size()));
        return new Scene(
                view,
                analysed.with(analysed.settings()
                        .withRanks(view.ranks())
                        .withParameters(sizes)
                        .withChoices(view.choices())));
    }

    static Nest nestNamed(String id, List<Nest> nests) {
        return nests.stream()
                .filter(nest -> nest.id().equalsIgnoreCase(id))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        nests.isEmpty()
                                ? "the program has no nest"
                                : "there is no nest '" + id + "'; the program has "
                                        + nests.stream().map(Nest::id).collect(Collectors.joining(", "))));
    }

    static Reference referenceNamed(String text, Nest nest) {
        return nest.references().stream()
                .filter(reference -> reference.text().replace(" ", "").equalsIgnoreCase(text.replace(" ", "")))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException(nest.id() + " has no reference '" + text + "'; it reads "
                                + (nest.references().isEmpty()
                                        ? "no array"
                                        : nest.references().stream()
                                                .map(Reference::text)
                                                .collect(Collectors.joining(", ")))));
    }

    Scene with(Choices choices) {
        return of(
                new View(
                        view.program(),
                        view.stage(),
                        view.nest(),
                        view.reference(),
                        view.ranks(),
                        view.size(),
                        choices,
                        view.look()),
                program);
    }

    boolean isImperative() {
        return program instanceof ImperativeCompilation;
    }

    /** For a program in SISAL. */
    Compilation compilation() {
        return (Compilation) program;
    }

    /** For an imperative program. */
    RegionPlan region() {
        List<RegionPlan> regions = ((ImperativeCompilation) program).regions();
        return regions.stream()
                .filter(region -> region.scop().id().equalsIgnoreCase(view.nest()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        regions.isEmpty()
                                ? "the program has no nest"
                                : "there is no nest '" + view.nest() + "'; the program has "
                                        + regions.stream()
                                                .map(region -> region.scop().id())
                                                .collect(Collectors.joining(", "))));
    }

    /** The ids of its nests or regions. */
    static Stream<String> nestsOf(Compiled program) {
        return program instanceof Compilation sisal
                ? sisal.nests().stream().map(Nest::id)
                : ((ImperativeCompilation) program).scops().stream().map(Scop::id);
    }

    Nest nest() {
        return nestNamed(view.nest(), compilation().nests());
    }

    Pins pins() {
        return view.choices().pinsOf(nest(), compilation().nests());
    }

    NestCost cost() {
        return compilation().planner().costOf(compilation().plan(), nest());
    }

    NestPicture picture() {
        return new NestPicture(
                compilation().plan(),
                nest(),
                compilation().sizes(compilation().settings().parameters(), view.size()));
    }
}
