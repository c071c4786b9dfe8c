package ropewalk.tune;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * What a search has found so far.
 *
 * @param untuned the seconds of the schedule that the region had before, once they are known
 * @param trials in the order in which they were made
 * @param progress the part of the time limit that is spent, from 0 to 1
 */
public record Tuning(OptionalDouble untuned, List<Trial> trials, double progress) {
    /** A gain below this is within the noise of one run. */
    private static final double LEAST_GAIN = 0.03;

    /** The seconds are infinite for sizes that cannot be used, or that were given up as far slower than the best. */
    public record Trial(List<Integer> tile, double seconds) {
        public String sizes() {
            return tile.stream().map(Object::toString).collect(Collectors.joining(","));
        }
    }

    public Optional<Trial> best() {
        return trials.stream()
                .filter(trial -> Double.isFinite(trial.seconds()))
                .min(Comparator.comparingDouble(Trial::seconds));
    }

    /** The best, if it is clearly faster than what the region had. */
    public Optional<Trial> improvement() {
        return best().filter(trial -> trial.seconds() < (1 - LEAST_GAIN) * untuned.orElse(Double.POSITIVE_INFINITY));
    }
}
