package ropewalk.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import ropewalk.bench.PolyBenchBuilds.Build;
import ropewalk.bench.PolyBenchBuilds.Timing;

/** Runs the builds of one kernel in turns, and spends little time on peers that cannot be the best. */
final class PolyBenchRace {
    private static final int ROUNDS = 3;
    /** For a kernel whose every program that is still in the race takes under a second. */
    private static final int QUICK_ROUNDS = 5;
    /** A peer is not run again once it is so many times slower than the best. */
    private static final double OUTRUN = 1.5;
    /** Nor is one whose kernel takes so many seconds, which is long enough to even out the noise. */
    private static final double LONGEST_REPEATED = 3;

    private static final double LONGEST_RUN = 120;

    private final Map<Build, List<Timing>> runs = new LinkedHashMap<>();

    private PolyBenchRace() {}

    static PolyBenchRace of(PolyBenchBuilds builds) throws IOException, InterruptedException {
        PolyBenchRace race = new PolyBenchRace();
        List<Build> running = builds.all();
        for (int round = 0; round < (race.areQuick(running) ? QUICK_ROUNDS : ROUNDS); round++) {
            for (Build build : running) {
                builds.time(build, round == 0 ? race.limit(build) : LONGEST_RUN)
                        .ifPresentOrElse(
                                timing -> race.runs
                                        .computeIfAbsent(build, unused -> new ArrayList<>())
                                        .add(timing),
                                () -> race.runs.remove(build));
            }
            running = running.stream().filter(race::goesOn).toList();
        }
        return race;
    }

    /** A peer that reaches it has been outrun, even if it took twice as long as any other to set up and print. */
    private double limit(Build build) {
        if (!build.peer() || runs.isEmpty()) {
            return LONGEST_RUN;
        }
        double around = runs.values().stream()
                .flatMap(List::stream)
                .mapToDouble(timing -> timing.whole() - timing.kernel())
                .max()
                .orElseThrow();
        return 1 + 2 * around + OUTRUN * seconds(bestPeer());
    }

    private boolean goesOn(Build build) {
        return runs.containsKey(build)
                && (!build.peer() || seconds(build.name()) < Math.min(LONGEST_REPEATED, OUTRUN * seconds(bestPeer())));
    }

    private boolean areQuick(List<Build> builds) {
        return builds.stream().allMatch(build -> median(build.name(), Timing::whole) < 1);
    }

    String bestPeer() {
        return runs.keySet().stream()
                .filter(Build::peer)
                .map(Build::name)
                .min(Comparator.comparingDouble(this::seconds))
                .orElse("none");
    }

    double seconds(String build) {
        return median(build, Timing::kernel);
    }

    /** Not a number unless the build has run, and was right each time. */
    double median(String build, ToDoubleFunction<Timing> part) {
        double[] values = runs.entrySet().stream()
                .filter(run -> run.getKey().name().equals(build))
                .flatMap(run -> run.getValue().stream())
                .mapToDouble(part)
                .toArray();
        return values.length == 0 ? Double.NaN : Command.median(values);
    }
}
