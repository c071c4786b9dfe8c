package ropewalk.instances;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import ropewalk.mapping.Partition;
import ropewalk.scop.Instruction;
import ropewalk.spread.Distribution;
import ropewalk.spread.Phase;
import ropewalk.spread.Placement;

/** The rank on which a distribution runs each instance. */
final class Runners {
    /** For the bound of an array that only the distribution has as a parameter, so that it cuts nothing off. */
    private static final long AMPLE = 1000;

    private Runners() {}

    /** Slices that are found at run time keep the ranks that the picture has dealt them. */
    static Map<Instance, Integer> of(Distribution distribution, RegionPicture picture, int ranks) {
        Map<String, Long> sizes = RegionPicture.sizesOf(distribution.scop(), picture.sizes(), AMPLE);
        Map<String, Instruction> pictured = picture.scop().instructions().stream()
                .collect(Collectors.toMap(Instruction::name, statement -> statement));
        Map<Instance, Integer> runners = new HashMap<>();
        picture.instances().forEach(instance -> runners.put(instance, picture.groupOf(instance, Grouping.RANK)));
        for (Phase phase :
                distribution.phases().stream().filter(phase -> !phase.isWalk()).toList()) {
            Optional<Partition> cut = distribution
                    .templateOf(distribution.stepOf(phase).runners())
                    .map(template -> template.at(sizes, ranks));
            for (Placement placement : phase.placements()) {
                Instruction statement = Objects.requireNonNull(
                        pictured.get(placement.instruction().name()));
                placement
                        .place()
                        .bind(sizes)
                        .pairs()
                        .points()
                        .forEach(point -> runners.replace(
                                Instance.of(statement, point, 0),
                                cut.map(partition -> partition.rankOf(Arrays.copyOfRange(
                                                point, point.length - phase.dimensions(), point.length)))
                                        .orElse(0)));
            }
        }
        return runners;
    }
}
