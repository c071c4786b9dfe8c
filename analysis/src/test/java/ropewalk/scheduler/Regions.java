package ropewalk.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ropewalk.audit.ScheduleChecker;
import ropewalk.c.CReader;
import ropewalk.c.Preprocessing;
import ropewalk.dependence.Dependences;
import ropewalk.fortran.FortranReader;
import ropewalk.looplanguage.LoopReader;
import ropewalk.procedure.Unit;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Scops;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** Regions to schedule, and what to see in the result. */
final class Regions {
    private Regions() {}

    static List<Dependences> of(String name, String text) {
        Source source = new Source(name, text);
        Unit unit = name.endsWith(".c")
                ? CReader.read(source, Preprocessing.NONE)
                : name.endsWith(".loop") ? LoopReader.read(source) : FortranReader.read(source);
        return Scops.of(unit).stream().map(Dependences::of).toList();
    }

    static List<Dependences> ofFile(String name) {
        return of(name, Repository.read(Repository.path("test-support/data/loops/" + name)));
    }

    static Dependences file(String name) {
        return ofFile(name).get(0);
    }

    /** Loops over the matrices a, b and c and the vectors x and y, with the sizes n and m. */
    static Dependences loops(String body) {
        return of(
                        "kernel.c",
                        "void kernel(int n, int m, double a[restrict n][n], double b[restrict n][n],"
                                + " double c[restrict n][n], double x[restrict n], double y[restrict n]) {\n"
                                + "int i, j, k, t; double s;\n#pragma scop\n" + body + "\n#pragma endscop\n}\n")
                .get(0);
    }

    static Wishes wish(Strategy strategy, Integer... tile) {
        return new Wishes(strategy, List.of(tile), List.of(), false);
    }

    /** The scheduler, once the checker has passed all its attempts. */
    static Scheduler checked(Dependences region, Wishes wishes) {
        Scheduler scheduler = Scheduler.of(region, wishes, Map.of());
        scheduler.attempts().forEach(attempt -> check(attempt, 400));
        return scheduler;
    }

    static void check(Attempt attempt, long mostInstances) {
        if (attempt instanceof Attempt.Scheduled scheduled) {
            assertThat(ScheduleChecker.audit(scheduled.scop(), scheduled.tree(), mostInstances)
                            .fault())
                    .as("%s: %s", scheduled.method(), outline(scheduled.tree()))
                    .isEmpty();
        }
    }

    static String outline(Dependences region, Wishes wishes) {
        return outline(checked(region, wishes).chosen().tree());
    }

    /** The loops' names, with || after a parallel one, + after an independent one and * after an unrolled one. */
    static String outline(Schedule tree) {
        if (tree instanceof Schedule.Run run) {
            return run.instruction().name();
        } else if (tree instanceof Schedule.Sequence sequence) {
            return sequence.parts().stream().map(Regions::outline).collect(Collectors.joining("; ", "{", "}"));
        } else if (tree instanceof Schedule.Loop loop) {
            String mark = switch (loop.manner()) {
                case SEQUENTIAL -> "";
                case PARALLEL -> "||";
                case INDEPENDENT -> "+";
                case UNROLLED -> "*";
            };
            return loop.name() + mark + " " + outline(loop.body());
        }
        return "walk " + outline(((Schedule.Walk) tree).body());
    }
}
