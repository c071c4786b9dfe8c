package ropewalk.report;

import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import ropewalk.mapping.Coordinate;
import ropewalk.source.Prose;
import ropewalk.spread.Cost;
import ropewalk.spread.Distribution;
import ropewalk.spread.Distributor;
import ropewalk.spread.Holder;
import ropewalk.spread.Phase;
import ropewalk.spread.Placement;
import ropewalk.spread.RegionNest;

/**
 * How a region is distributed, as text: the derivation of each of its nests, then its phases and their transfers.
 *
 * @param lines takes each line with its depth
 */
record SpreadText(Distributor distributor, BiConsumer<Integer, String> lines) {
    void write() {
        for (RegionNest nest : RegionNest.of(distributor)) {
            lines.accept(0, "");
            lines.accept(
                    1,
                    "Around " + nest.innermost().name() + ": loops " + String.join(", ", nest.iterators()) + "; L = "
                            + nest.writeMatrix() + ", l = " + Prose.tuple(nest.writeOffset()));
            new DerivationText(nest, (depth, text) -> lines.accept(text.isEmpty() ? 0 : depth + 1, text))
                    .write(nest.chosen(), c -> cost(nest.costOf(c)));
        }
        lines.accept(0, "");
        lines.accept(1, "Distribution");
        distributor.sentences().forEach(sentence -> lines.accept(2, sentence));
        distributor.distribution().ifPresent(distribution -> {
            distribution.scatter().purposes().forEach(purpose -> lines.accept(2, "First: " + purpose));
            distribution.phases().forEach(phase -> phase(distribution, phase));
            distribution.gather().purposes().forEach(purpose -> lines.accept(2, "Last: " + purpose));
        });
    }

    private static String cost(Cost cost) {
        return String.format(
                Locale.ROOT,
                "about %,.0f bytes in %,.0f messages; region %.4g s",
                cost.bytes(),
                cost.messages(),
                cost.seconds());
    }

    private void phase(Distribution distribution, Phase phase) {
        Distribution.Step step = distribution.stepOf(phase);
        String where = step.runners() instanceof Holder.Blocks blocks
                ? distribution.templates().get(blocks.template()).mapping() + " on template " + (blocks.template() + 1)
                : "on rank 0";
        String around =
                phase.depth() == 0 ? "" : phase.depth() == 1 ? ", in a loop" : ", in " + phase.depth() + " loops";
        lines.accept(2, "Phase " + (phase.number() + 1) + around + ": " + phase.statements() + ", " + where);
        if (phase.isSpread()) {
            phase.placements().stream().map(SpreadText::placement).distinct().forEach(text -> lines.accept(3, text));
        }
        step.totals()
                .forEach(total -> lines.accept(
                        3,
                        "After: rank 0 combines the parts of "
                                + total.reduction().variable() + "."));
        step.exchange().purposes().forEach(purpose -> lines.accept(3, "After: " + purpose));
    }

    private static String placement(Placement placement) {
        return placement.instruction().name() + ": C = " + placement.matrix() + ", on virtual processor "
                + placement.processor().stream().map(SpreadText::coordinate).collect(Collectors.joining(", "));
    }

    private static String coordinate(Coordinate coordinate) {
        String sum = coordinate.numerator().toString();
        return coordinate.divisor() == 1
                ? sum
                : "⌊" + (sum.matches("\\w+") ? sum : "(" + sum + ")") + "/" + coordinate.divisor() + "⌋";
    }
}
