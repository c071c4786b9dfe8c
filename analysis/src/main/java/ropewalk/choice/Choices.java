package ropewalk.choice;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.nest.Nest;

/**
 * All that the user has chosen for a program. It does not point into one compilation, so it outlasts edits.
 *
 * @param saved pins that belong in the plan file
 * @param options pins given for one command, which win over the saved ones; a later one wins over an earlier
 * @param weights the relative speeds of the first ranks
 * @param regions for an imperative program, whose regions also take the options
 */
public record Choices(List<Saved> saved, List<Option> options, List<Integer> weights, RegionChoices regions) {
    public static final Choices NONE = new Choices(List.of(), List.of(), List.of(), RegionChoices.NONE);

    public record Saved(NestKey key, Pins pins) {}

    /** Pins for the nest with an id, or when that is null for every nest that they suit. */
    public record Option(@Nullable String nestId, Pins pins) {}

    /** The saved pins of a nest, which is one of {@code all}. */
    public Pins pinsOf(Nest nest, List<Nest> all) {
        return saved.stream()
                .filter(isFor(nest, all))
                .map(Saved::pins)
                .findFirst()
                .orElse(Pins.NONE);
    }

    /** These choices with other saved pins for a nest, which is one of {@code all}. */
    public Choices with(Nest nest, List<Nest> all, Pins pins) {
        List<Saved> kept = new ArrayList<>(saved);
        kept.removeIf(isFor(nest, all));
        if (!pins.equals(Pins.NONE)) {
            kept.add(new Saved(NestKey.of(nest, all), pins));
        }
        return new Choices(List.copyOf(kept), options, weights, regions);
    }

    /** Renews the key of each nest that is still found, so that many small edits never add up to losing it. */
    public Choices following(List<Nest> all) {
        List<Saved> renewed = saved.stream()
                .map(entry -> entry.key()
                        .find(all)
                        .map(nest -> new Saved(NestKey.of(nest, all), entry.pins()))
                        .orElse(entry))
                .toList();
        return new Choices(renewed, options, weights, regions);
    }

    /** Drops the pins of nests that are no longer found. */
    public Choices withoutLost(List<Nest> all) {
        return new Choices(
                saved.stream()
                        .filter(entry -> entry.key().find(all).isPresent())
                        .toList(),
                options,
                weights,
                regions);
    }

    public Choices withWeights(List<Integer> other) {
        if (other.stream().anyMatch(weight -> weight < 1 || weight > 1_000_000)) {
            throw new IllegalArgumentException("a rank's weight is a whole number from 1 to 1000000");
        }
        return new Choices(saved, options, List.copyOf(other), regions);
    }

    public Choices withRegions(RegionChoices other) {
        return new Choices(saved, options, weights, other);
    }

    /** Adds {@code --decompose '[NEST=]1 0; 0 1'}. */
    public Choices decomposing(String option) {
        int equals = option.indexOf('=');
        String nestId = equals < 0 ? null : option.substring(0, equals).strip();
        return with(new Option(nestId, Pins.NONE.withMatrix(Matrix.parse(option.substring(equals + 1)))));
    }

    public Choices mapping(Mapping mapping) {
        return with(new Option(null, Pins.NONE.withMapping(mapping)));
    }

    public Choices onGrid(Grid grid) {
        return with(new Option(null, Pins.NONE.withGrid(grid)));
    }

    public Choices with(Option option) {
        return new Choices(
                saved, Stream.concat(options.stream(), Stream.of(option)).toList(), weights, regions);
    }

    private Predicate<Saved> isFor(Nest nest, List<Nest> all) {
        List<NestKey.Candidate> candidates = NestKey.Candidate.of(saved.isEmpty() ? List.of() : all);
        return entry -> entry.key().findAmong(candidates).map(Nest::id).equals(Optional.of(nest.id()));
    }
}
