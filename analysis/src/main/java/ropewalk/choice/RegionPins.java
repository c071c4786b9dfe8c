package ropewalk.choice;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;

/**
 * What the user has fixed for one loop region of an imperative program. Ropewalk chooses whatever is null or empty.
 *
 * @param tile as in {@link Wishes}, like {@code tileOrder} and {@code regroup}
 * @param spread C, the mapping and the grid
 */
public record RegionPins(
        @Nullable Strategy strategy, List<Integer> tile, List<String> tileOrder, boolean regroup, Pins spread) {
    public static final RegionPins NONE = new RegionPins(null, List.of(), List.of(), false, Pins.NONE);

    private static final int LARGEST_TILE = 1_000_000;

    public RegionPins {
        if (tile.stream().anyMatch(size -> size < 1 || size > LARGEST_TILE)) {
            throw new IllegalArgumentException("a tile's sizes are whole numbers from 1 to " + LARGEST_TILE);
        }
    }

    public static Strategy parseStrategy(String name) {
        return Stream.of(Strategy.values())
                .filter(strategy -> strategy.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "'" + name + "' is not a schedule: use auto, original, affine, slices, free or tiles"));
    }

    /** Reads sizes such as {@code 1,96,8}. */
    public static List<Integer> parseTile(String text) {
        if (!text.strip().matches("[0-9]{1,9}(\\s*[,x]\\s*[0-9]{1,9})*")) {
            throw new IllegalArgumentException("'" + text + "' is not a list of tile sizes, as in 1,96,8");
        }
        return Stream.of(text.strip().split("\\s*[,x]\\s*"))
                .map(Integer::valueOf)
                .toList();
    }

    public RegionPins withStrategy(@Nullable Strategy other) {
        return new RegionPins(other, tile, tileOrder, regroup, spread);
    }

    public RegionPins withTile(List<Integer> other) {
        return new RegionPins(strategy, List.copyOf(other), tileOrder, regroup, spread);
    }

    public RegionPins withTileOrder(List<String> other) {
        return new RegionPins(strategy, tile, List.copyOf(other), regroup, spread);
    }

    public RegionPins withRegroup(boolean other) {
        return new RegionPins(strategy, tile, tileOrder, other, spread);
    }

    public RegionPins withSpread(Pins other) {
        return new RegionPins(strategy, tile, tileOrder, regroup, other);
    }

    /** Sizes or an order for tiles ask for tiles, unless another schedule is named. */
    public Wishes wishes(boolean plain) {
        Strategy implied = tile.isEmpty() && tileOrder.isEmpty() ? Strategy.AUTO : Strategy.TILES;
        return new Wishes(Objects.requireNonNullElse(strategy, implied), tile, tileOrder, regroup, plain);
    }

    /** These pins, with those of {@code weaker} wherever these say nothing. */
    RegionPins over(RegionPins weaker) {
        return new RegionPins(
                strategy == null && tile.isEmpty() ? weaker.strategy : strategy,
                tile.isEmpty() ? weaker.tile : tile,
                tileOrder.isEmpty() ? weaker.tileOrder : tileOrder,
                regroup || weaker.regroup,
                spread.over(weaker.spread));
    }
}
