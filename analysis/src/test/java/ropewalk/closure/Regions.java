package ropewalk.closure;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.audit.ScheduleChecker;
import ropewalk.c.CReader;
import ropewalk.c.Preprocessing;
import ropewalk.dependence.Dependences;
import ropewalk.schedule.Attempt;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Scop;
import ropewalk.scop.Scops;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** Regions to schedule, and the checks that the tests share. */
final class Regions {
    private Regions() {}

    static Dependences of(Source source) {
        List<Scop> scops = Scops.of(CReader.read(source, Preprocessing.NONE));
        return Dependences.of(scops.get(scops.size() - 1));
    }

    static Source source(Path file) {
        return new Source(file.getFileName().toString(), Repository.read(file));
    }

    static Dependences loops(String name) {
        return of(source(Repository.path("test-support/data/loops/" + name + ".c")));
    }

    /** The body may use the size n, the counters i, j and k, the vectors v and w, and the grids a and b. */
    static Dependences kernel(String type, String body) {
        return of(new Source(
                "kernel.c",
                "#define MAX(x, y) ((x) >= (y) ? (x) : (y))\n"
                        + "void kernel(int n, T v[4 * n], T w[4 * n], T a[n][n], T b[n][n]) {\n".replace("T", type)
                        + "int i, j, k;\n" + body + "\n}\n"));
    }

    static Wishes tile(Integer... sizes) {
        return new Wishes(Strategy.TILES, List.of(sizes), List.of(), false);
    }

    /** The schedule, once the checker has accepted it at several sizes. */
    static Attempt.Scheduled valid(Attempt attempt) {
        return valid(attempt, false);
    }

    static Attempt.Scheduled valid(Attempt attempt, boolean regroup) {
        assertThat(attempt).isInstanceOf(Attempt.Scheduled.class);
        Attempt.Scheduled scheduled = (Attempt.Scheduled) attempt;
        ScheduleChecker.Audit audit = ScheduleChecker.audit(scheduled.scop(), scheduled.tree(), 600, regroup);
        assertThat(audit.fault()).as(scheduled.method()).isEmpty();
        assertThat(audit.sizes()).isNotEmpty();
        return scheduled;
    }

    static Stream<Schedule> nodes(Schedule tree) {
        List<Schedule> children = tree instanceof Schedule.Sequence sequence
                ? sequence.parts()
                : tree instanceof Schedule.Loop loop
                        ? List.of(loop.body())
                        : tree instanceof Schedule.Walk walk ? List.of(walk.body()) : List.of();
        return Stream.concat(Stream.of(tree), children.stream().flatMap(Regions::nodes));
    }

    /** The loops, with * for a parallel one and + for an independent one: {@code i*(j(S1) S2)}. */
    static String outline(Schedule tree) {
        if (tree instanceof Schedule.Sequence sequence) {
            return sequence.parts().stream().map(Regions::outline).collect(Collectors.joining(" "));
        } else if (tree instanceof Schedule.Loop loop) {
            String mark = switch (loop.manner()) {
                case PARALLEL -> "*";
                case INDEPENDENT -> "+";
                case SEQUENTIAL, UNROLLED -> "";
            };
            return loop.name() + mark + "(" + outline(loop.body()) + ")";
        } else if (tree instanceof Schedule.Walk walk) {
            return "walk(" + outline(walk.body()) + ")";
        }
        return ((Schedule.Run) tree).instruction().name();
    }
}
