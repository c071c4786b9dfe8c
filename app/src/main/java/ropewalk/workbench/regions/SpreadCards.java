package ropewalk.workbench.regions;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import ropewalk.align.Alignment;
import ropewalk.compile.RegionPlan;
import ropewalk.linear.Matrix;
import ropewalk.nest.Reference;
import ropewalk.sets.Affine;
import ropewalk.spread.Distribution;
import ropewalk.spread.Phase;
import ropewalk.spread.RegionNest;
import ropewalk.spread.Transfer;
import ropewalk.viz.algebra.Typeset;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Subject;
import ropewalk.workbench.model.Failures;

/** How a region is spread over ranks: its references, and its phases with their transfers. All of it is slow. */
public final class SpreadCards {
    private static final double SIZE = 12.5;

    private SpreadCards() {}

    /** Each with F and f, and how it aligns with what its nest writes. */
    public static List<Card> references(RegionPlan region) {
        List<Card> cards = new ArrayList<>();
        for (RegionNest nest : RegionNest.of(region.distributor())) {
            cards.add(Card.of(
                            "The loops over " + String.join(", ", nest.iterators()),
                            Role.TEXT,
                            nest.innermost().name()
                                    + " writes element L·i + l. A read F·i + f is aligned with it by T·F = L.")
                    .withFigure(pair("L", nest.writeMatrix(), "l", nest.writeOffset()))
                    .standingFor(new Subject.Code(nest.innermost().span())));
            for (Reference reference : nest.references()) {
                Alignment alignment = Alignment.of(nest, reference);
                cards.add(Card.of(
                                reference.text(),
                                alignment instanceof Alignment.Aligned ? Role.TEXT : Role.BAD,
                                outcome(alignment))
                        .withFigure(
                                alignment instanceof Alignment.NotAffine
                                        ? Figure.EMPTY
                                        : pair("F", nest.accessMatrix(reference), "f", nest.accessOffset(reference)))
                        .standingFor(new Subject.Code(reference.span())));
            }
        }
        return cards;
    }

    public static List<Card> phases(RegionPlan region) {
        List<Card> cards = new ArrayList<>(List.of(summary(region)));
        region.distributor().distribution().ifPresent(distribution -> {
            cards.add(transfer("First, from rank 0", distribution.scatter()));
            distribution.phases().forEach(phase -> cards.add(phase(distribution, phase)));
            cards.add(transfer("Last, to rank 0", distribution.gather()));
        });
        return cards;
    }

    private static String outcome(Alignment alignment) {
        if (alignment instanceof Alignment.Aligned aligned) {
            return "Aligned by T = " + aligned.matrix() + " and t = "
                    + aligned.offset().stream().map(Object::toString).collect(Collectors.joining(", ", "(", ")."));
        }
        return alignment instanceof Alignment.Inconsistent
                ? "No T has T·F = L: instances that read one element write different ones."
                : alignment.conclusion();
    }

    private static Card summary(RegionPlan region) {
        return Card.of(
                region.distributor().distribution().isPresent() ? "Spread over the ranks" : "On rank 0",
                Role.TEXT,
                region.distributor().why());
    }

    private static Card transfer(String title, Transfer transfer) {
        return Card.of(
                title,
                Role.MUTED,
                transfer.purposes().isEmpty()
                        ? new String[] {"Nothing."}
                        : transfer.purposes().toArray(String[]::new));
    }

    private static Card phase(Distribution distribution, Phase phase) {
        Distribution.Step step = distribution.stepOf(phase);
        List<String> words = new ArrayList<>(List.of(Failures.sentence(distribution
                        .templateOf(step.runners())
                        .map(template -> phase.isWalk()
                                ? "slices are dealt to the ranks as they are found"
                                : "the " + (phase.isTiled() ? "tiles" : "virtual processors") + " go to the ranks by a "
                                        + template.mapping() + " mapping")
                        .orElse("rank 0 runs it alone")
                + (phase.depth() == 0
                        ? ""
                        : ", once in each step of " + Quantities.count(phase.depth(), "sequential loop")))));
        step.totals()
                .forEach(total -> words.add(
                        "Then rank 0 combines the parts of " + total.reduction().variable() + "."));
        step.exchange().purposes().forEach(purpose -> words.add("Afterwards: " + purpose));
        return Card.of(
                        "Phase " + (phase.number() + 1) + ": " + phase.statements(),
                        Role.TEXT,
                        words.toArray(String[]::new))
                .withCode(
                        !phase.isSpread() || phase.isWalk()
                                ? List.of()
                                : phase.placements().stream()
                                        .map(placement ->
                                                placement.instruction().name() + ": C = " + placement.matrix())
                                        .distinct()
                                        .toList())
                .standingFor(new Subject.Code(phase.span()));
    }

    private static Figure pair(String matrixName, Matrix matrix, String offsetName, List<Affine> offset) {
        return Figures.row(
                12,
                Typeset.named(matrixName, matrix, SIZE),
                Typeset.named(offsetName, Typeset.vector(offset, SIZE), SIZE));
    }
}
