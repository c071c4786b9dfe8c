package ropewalk.aligned;

import java.util.List;
import java.util.Optional;
import ropewalk.sisal.syntax.SisalParser.SubscriptContext;

/** How a copy is computed: paths that end in one element, and a filler wherever the nest does not read it. */
sealed interface Recipe {
    record Element(SubscriptContext syntax) implements Recipe {}

    /** A value that is never read, with this many dimensions. */
    record Filler(int dimensions) implements Recipe {}

    /** A level or definitions, around the rest. */
    record Within(Step step, Recipe rest) implements Recipe {}

    /** A guard, whose truth is ignored, or a level that may not be entered. */
    record Choice(Step test, Recipe then, Recipe otherwise) implements Recipe {}

    static Recipe of(List<Step> slice, SubscriptContext element) {
        Recipe recipe = new Element(element);
        int dimensions = 0;
        for (int i = slice.size() - 1; i >= 0; i--) {
            Step step = slice.get(i);
            if (step instanceof Step.Guard guard && !guard.truth()) {
                recipe = new Choice(step, new Filler(dimensions), recipe);
            } else if (step instanceof Step.Guard || step instanceof Step.Entered) {
                recipe = new Choice(step, recipe, new Filler(dimensions));
            } else {
                recipe = new Within(step, recipe);
                dimensions += step instanceof Step.Level level ? level.starts().size() : 0;
            }
        }
        return recipe;
    }

    /** One recipe that has the element wherever either has it, if there is one no longer than the two together. */
    static Optional<Recipe> union(Recipe a, Recipe b) {
        if (b instanceof Filler || a.fillers() == 0) {
            return Optional.of(a);
        } else if (a instanceof Filler || b.fillers() == 0) {
            return Optional.of(b);
        } else if (a instanceof Within x && b instanceof Within y && alike(x.step(), y.step())) {
            return union(x.rest(), y.rest()).map(rest -> new Within(x.step(), rest));
        } else if (a instanceof Choice x && b instanceof Choice y && alike(x.test(), y.test())) {
            return widened(x, y.then(), y.otherwise());
        } else if (a instanceof Choice x && a.fillers() == 1) {
            // A test defines no names, so the other recipe means the same in either of its arms.
            return widened(x, b, b);
        } else if (b instanceof Choice y && b.fillers() == 1) {
            return widened(y, a, a);
        }
        return Optional.empty();
    }

    private static Optional<Recipe> widened(Choice choice, Recipe moreThen, Recipe moreOtherwise) {
        return union(choice.then(), moreThen)
                .flatMap(then -> union(choice.otherwise(), moreOtherwise)
                        .map(otherwise -> then instanceof Element && otherwise instanceof Element
                                ? then
                                : new Choice(choice.test(), then, otherwise)));
    }

    private int fillers() {
        if (this instanceof Within within) {
            return within.rest().fillers();
        } else if (this instanceof Choice choice) {
            return choice.then().fillers() + choice.otherwise().fillers();
        }
        return this instanceof Filler ? 1 : 0;
    }

    /** Steps that are written alike mean the same, given that all the steps above them are. */
    private static boolean alike(Step a, Step b) {
        return a.getClass() == b.getClass()
                && a.pieces().stream()
                        .map(Syntax::text)
                        .toList()
                        .equals(b.pieces().stream().map(Syntax::text).toList());
    }
}
