package ropewalk.planner;

import java.util.ArrayList;
import java.util.List;
import ropewalk.choice.Fit;
import ropewalk.choice.Resolution;
import ropewalk.nest.Loop;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.plan.Plan;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;

/** Tells the user what a plan could not distribute, and which expression is the cause. */
public final class Notes {
    private Notes() {}

    public static List<Diagnostic> on(Plan plan, Resolution choices) {
        List<Diagnostic> notes = new ArrayList<>(choices.stale());
        for (Nest nest : plan.outline().nests()) {
            if (plan.decompositionOf(nest).isPresent()) {
                nest.references().forEach(reference -> replication(plan, nest, reference, notes));
            } else if (choices.of(nest).matrix() == null) {
                Loop outermost = nest.loops().get(0);
                String why = outermost.whyLocal() != null
                        ? outermost.whyLocal()
                        : "its messages would cost more than they save";
                notes.add(Diagnostic.note(nest.span(), nest.id() + " stays sequential, as " + why));
            }
            Fit.arraysOf(nest)
                    .filter(array -> choices.of(nest).array(nest.nameOf(array)).fixesLayout()
                            && plan.layoutOf(array).isEmpty())
                    .forEach(array -> notes.add(new Diagnostic(
                            Diagnostic.Severity.WARNING,
                            nest.span(),
                            "a choice for " + nest.id() + " is not used: sequential code makes " + nest.nameOf(array)
                                    + ", so every rank has all of it")));
        }
        return notes.stream().distinct().toList();
    }

    private static void replication(Plan plan, Nest nest, Reference reference, List<Diagnostic> notes) {
        boolean sent = plan.exchangesOf(nest).stream()
                .anyMatch(exchange -> exchange.transfer().array().equals(reference.array()));
        boolean spreadBlindly = plan.layoutOf(reference.array())
                .filter(layout -> reference
                        .unknownDimensions()
                        .anyMatch(dimension -> !layout.matrix().isZeroColumn(dimension)))
                .isPresent();
        if (sent && spreadBlindly) {
            notes.add(Diagnostic.note(
                    reference.span().equals(Span.NONE) ? nest.span() : reference.span(),
                    nest.nameOf(reference.array()) + " is replicated for " + nest.id() + ", as "
                            + reference.obstacle().orElseThrow()));
        }
    }
}
