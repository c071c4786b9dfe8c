package ropewalk.lesson;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import ropewalk.closure.CorrectedTiles;
import ropewalk.compile.RegionPlan;
import ropewalk.dependence.Distance;
import ropewalk.instances.Grouping;
import ropewalk.instances.RegionPicture;
import ropewalk.regions.Verdict;
import ropewalk.regions.Verdict.Sequential;
import ropewalk.regions.Verdict.Unanalysed;
import ropewalk.regions.Verdicts;
import ropewalk.scop.ScopLoop;

/** Computes the figures of an imperative program, such as {@code slices} or {@code distance of a[i-1][j]}. */
record RegionMeasures(Scene scene) {
    static final List<String> NAMES =
            List.of("instances", "slices", "steps", "tiles", "moved", "partition", "step", "distance", "loop");

    Value measure(String figure) {
        String[] words = figure.split("\\s+(of|over)\\s+", 2);
        return switch (words.length == 1 ? figure : words[0] + " …") {
            case "instances" -> Value.Amount.of(picture().instances().size());
            case "slices" -> Value.Amount.of(picture().groupCount(Grouping.SLICE));
            case "steps" -> Value.Amount.of(picture().groupCount(Grouping.TIME_STEP));
            case "tiles" -> Value.Amount.of(picture().groupCount(Grouping.TILE));
            case "moved" ->
                Value.Amount.of(
                        Optional.of(picture())
                                .filter(RegionPicture::isCorrected)
                                .flatMap(RegionPicture::correction)
                                .stream()
                                .flatMap(tiles -> tiles.instances().stream())
                                .filter(CorrectedTiles.Placed::moved)
                                .count());
            case "partition" ->
                Value.Amount.of(scene.region().scheduler().partition().rank());
            case "step …" -> stepOf(words[1]);
            case "distance …" -> distanceOf(words[1]);
            case "loop …" -> loopOver(words[1]);
            default ->
                throw new IllegalArgumentException("'" + figure
                        + "' is not a figure for this language: use instances, slices, steps, tiles, moved, partition,"
                        + " step of ITERATION, distance of REFERENCE or loop over COUNTER");
        };
    }

    private RegionPicture picture() {
        RegionPlan region = scene.region();
        RegionPicture picture = RegionPicture.scheduled(
                region,
                RegionPicture.sizesOf(region.scop(), Map.of(), scene.view().size()),
                scene.view().ranks());
        if (picture.isTooLarge()) {
            throw new IllegalArgumentException("there are too many instances to list: use a smaller size");
        }
        return picture;
    }

    private Value stepOf(String iteration) {
        List<Long> counters = Value.Tuple.parse(iteration).row().numerators(0);
        RegionPicture picture = picture();
        return Value.Amount.of(1L
                + picture.groupOf(
                        picture.instances().stream()
                                .filter(instance -> instance.counters().equals(counters))
                                .findFirst()
                                .orElseThrow(() -> new IllegalArgumentException(iteration + " is not an iteration of "
                                        + picture.scop().id())),
                        Grouping.TIME_STEP));
    }

    private Value distanceOf(String read) {
        List<List<Distance>> vectors = scene.region().dependences().valueBased().stream()
                .filter(dependence -> dependence.to().text().replace(" ", "").equalsIgnoreCase(read.replace(" ", "")))
                .map(Distance::vector)
                .distinct()
                .toList();
        if (vectors.size() != 1
                || vectors.get(0).isEmpty()
                || vectors.get(0).stream().anyMatch(distance -> distance.value().isEmpty())) {
            throw new IllegalArgumentException("no read '" + read + "' gets its values from one constant distance");
        }
        return Value.Tuple.parse(vectors.get(0).stream().map(Distance::toString).collect(Collectors.joining(", ")));
    }

    private Value loopOver(String counter) {
        RegionPlan region = scene.region();
        ScopLoop loop = region.scop().loops().stream()
                .filter(one -> one.name().equalsIgnoreCase(counter))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(region.scop().id() + " has no loop over " + counter));
        Verdict verdict = Verdicts.of(region.dependences(), loop);
        return new Value.Words(
                verdict instanceof Sequential || verdict instanceof Unanalysed ? "sequential" : "parallel");
    }
}
