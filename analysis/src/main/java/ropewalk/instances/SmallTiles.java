package ropewalk.instances;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import ropewalk.compile.RegionPlan;
import ropewalk.linear.Matrix;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Wishes;
import ropewalk.scheduler.Scheduler;
import ropewalk.scop.Instruction;
import ropewalk.spread.Distribution;
import ropewalk.spread.Distributor;
import ropewalk.spread.Option;
import ropewalk.spread.Processors;

/** Stand-ins for a region's schedule and distribution, whose own tiles would swallow a picture. */
final class SmallTiles {
    private SmallTiles() {}

    static Wishes wishes(RegionPlan region, Attempt.Scheduled chosen, int widest) {
        return region.pins()
                .withStrategy(chosen.strategy())
                .withTile(chosen.tile().stream()
                        .map(size -> Math.min(size, widest))
                        .toList())
                .wishes(false);
    }

    /** With the same matrices and mappings, which for other tiles need not be the cheapest. Failing that, the real one. */
    static Distribution like(Distribution real, RegionPlan region, Wishes small, int ranks) {
        Distributor distributor = Distributor.of(
                Scheduler.of(region.dependences(), small, region.sizes()),
                region.dependences(),
                region.pins().spread(),
                ranks,
                region.sizes(),
                true);
        Instruction deepest =
                Collections.max(region.scop().instructions(), Comparator.comparingInt(Instruction::depth));
        return distributor
                .distribution()
                .filter(cheapest -> areAlike(cheapest, real, region))
                .or(() -> distributor
                        .alongWavefront(real.matrixOf(deepest))
                        .map(Option.Spread::distribution)
                        .filter(turned -> areAlike(turned, real, region)))
                .map(alike -> alike.with(mappedAs(alike.templates(), real.templates())))
                .orElse(real);
    }

    private static boolean areAlike(Distribution one, Distribution other, RegionPlan region) {
        return one.templates().size() == other.templates().size()
                && matricesOf(one, region).equals(matricesOf(other, region));
    }

    private static List<Matrix> matricesOf(Distribution distribution, RegionPlan region) {
        return region.scop().instructions().stream().map(distribution::matrixOf).toList();
    }

    private static List<Processors> mappedAs(List<Processors> templates, List<Processors> real) {
        return IntStream.range(0, real.size())
                .mapToObj(k -> new Processors(
                        real.get(k).mapping(),
                        real.get(k).grid(),
                        templates.get(k).axes()))
                .toList();
    }
}
