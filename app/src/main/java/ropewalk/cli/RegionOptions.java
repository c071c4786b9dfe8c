package ropewalk.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import ropewalk.choice.RegionPins;

/** The options that decide how the loops of C, Fortran and the loop language are scheduled. */
final class RegionOptions {
    @Option(
            names = "--schedule",
            paramLabel = "KIND",
            description = "For loops with dependences: auto (the default), original, affine, slices, free or tiles.")
    private @Nullable String schedule;

    @Option(names = "--tile", paramLabel = "1,96,8", description = "The tiles' sizes, outermost loop first.")
    private @Nullable String tile;

    @Option(names = "--tile-order", paramLabel = "i,k,j", split = ",", description = "The loops within a tile.")
    private List<String> tileOrder = new ArrayList<>();

    @Option(names = "--regroup", description = "Allow floating-point sums and products to be regrouped.")
    private boolean regroup;

    RegionPins pins() {
        String kind = schedule;
        String sizes = tile;
        RegionPins pins = RegionPins.NONE
                .withStrategy(
                        kind == null ? null : ChoiceOptions.parsed("--schedule", () -> RegionPins.parseStrategy(kind)))
                .withTileOrder(tileOrder.stream().map(String::strip).toList())
                .withRegroup(regroup);
        return sizes == null ? pins : ChoiceOptions.parsed("--tile", () -> pins.withTile(RegionPins.parseTile(sizes)));
    }
}
