package ropewalk.spread;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import ropewalk.cost.Traffic;
import ropewalk.sets.Allowance;

/**
 * The scatter and the gather of one run of a region, which the choice of a distribution leaves out.
 *
 * @param between the estimate for what lies between them
 * @param alone the estimate for rank 0 by itself, which needs neither
 */
public record Handover(Traffic traffic, double between, double alone) {
    static Optional<Handover> of(Option.Spread spread, Map<String, Long> sizes, int ranks, double alone) {
        return new Allowance(Allowance.STAGE / 4)
                .payOr(
                        () -> Optional.of(new Handover(
                                new TrafficCount(spread.distribution(), sizes, ranks).handover(),
                                spread.cost().seconds(),
                                alone)),
                        Optional::empty);
    }

    /** Rank 0 serves the others one after another. */
    public double seconds() {
        return traffic.messages() * Estimator.SECONDS_PER_MESSAGE + traffic.bytes() * Estimator.SECONDS_PER_BYTE;
    }

    public double wholeSeconds() {
        return between + seconds();
    }

    /** Sentences on the whole cost, and on the way out if that is a loss. */
    public String verdict() {
        String whole = String.format(
                Locale.ROOT,
                "The scatter and the gather move %,d bytes more, in about %.2g s, so a whole run takes about %.2g s",
                traffic.bytes(),
                seconds(),
                wholeSeconds());
        return wholeSeconds() <= alone
                ? whole + "."
                : whole
                        + ": slower than rank 0 alone. Zeros for --decompose keep it there, and --target openmp moves no data.";
    }
}
