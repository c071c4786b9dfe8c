package ropewalk.regions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Dependences;
import ropewalk.dependence.Observed;
import ropewalk.dependence.Observed.Element;
import ropewalk.dependence.Observed.Event;
import ropewalk.dependence.Observed.Instance;
import ropewalk.dependence.Observed.Pair;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Programs;
import ropewalk.scop.Replay;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.scop.Scops;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.Relation;
import ropewalk.testing.RandomNest;

/** Compares the symbolic results for random nests with what is seen when they run. */
class RandomNestsTest {
    private static final int NESTS = Integer.getInteger("ropewalk.nests", 20);
    private static final List<Map<String, Long>> SIZES = List.of(Map.of("n", 3L, "m", 2L), Map.of("n", 1L, "m", 4L));

    static LongStream seeds() {
        return LongStream.range(0, NESTS);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void affineNestsAreAnalysedExactly(long seed) {
        check(RandomNest.affine(seed), true);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void irregularNestsAreAnalysedSafely(long seed) {
        check(RandomNest.irregular(seed + NESTS), false);
    }

    private static void check(String text, boolean exact) {
        for (Scop scop : Scops.of(Programs.c(text))) {
            Dependences dependences = Dependences.of(scop);
            Scop expanded = Expansion.of(dependences);
            List<Verdict> verdicts = scop.loops().stream()
                    .map(loop -> Verdicts.of(dependences, loop))
                    .toList();
            for (Map<String, Long> sizes : SIZES) {
                Run run = new Run(dependences, sizes, exact);
                run.checkDependences();
                run.checkLiveness();
                for (int index = 0; index < verdicts.size(); index++) {
                    run.checkVerdict(scop.loops().get(index), verdicts.get(index));
                }
                run.checkFootprints(scop.loops().get(scop.loops().size() / 2));
                Replay.assertSameResults(scop, sizes);
                Replay.assertSameResults(expanded, sizes);
            }
            verdicts.stream()
                    .filter(Verdict.Sequential.class::isInstance)
                    .forEach(verdict -> checkWitness(scop, ((Verdict.Sequential) verdict).witness()));
        }
    }

    private static void checkWitness(Scop scop, Witness witness) {
        Dependence dependence = witness.dependence();
        if (dependence.exact() && witness.sizes().values().stream().allMatch(size -> size >= 0)) {
            Element element = new Element(dependence.from().array(), witness.element());
            assertThat(new Observed(scop, witness.sizes()).events())
                    .as(scop.unit().source().text())
                    .containsSubsequence(
                            new Event(
                                    new Instance(dependence.source(), witness.earlier()),
                                    element,
                                    dependence.from().writes()),
                            new Event(
                                    new Instance(dependence.sink(), witness.later()),
                                    element,
                                    dependence.to().writes()));
        }
    }

    private static final class Run {
        private final Dependences dependences;
        private final Map<String, Long> sizes;
        private final boolean exact;
        private final Observed seen;
        private final Set<Pair> conflicts;

        Run(Dependences dependences, Map<String, Long> sizes, boolean exact) {
            this.dependences = dependences;
            this.sizes = sizes;
            this.exact = exact;
            seen = new Observed(dependences.scop(), sizes);
            conflicts = seen.memoryBased();
        }

        void checkDependences() {
            Set<Pair> all = Observed.listed(dependences.memoryBased(), sizes);
            covers("memory-based", all, conflicts);
            covers("value-based", Observed.listed(dependences.valueBased(), sizes), seen.valueBased());
            Set<Pair> direct = Observed.listed(dependences.direct(), sizes);
            assertThat(all.containsAll(direct)).as(about("direct")).isTrue();
            Map<List<Object>, List<Instance>> next = direct.stream()
                    .collect(Collectors.groupingBy(
                            pair -> List.of(pair.array(), pair.source()),
                            Collectors.mapping(Pair::sink, Collectors.toList())));
            Map<List<Object>, Set<Instance>> reached = new HashMap<>();
            assertThat(conflicts)
                    .as(about("closure"))
                    .allMatch(pair ->
                            reach(pair.array(), pair.source(), next, reached).contains(pair.sink()));
        }

        private static Set<Instance> reach(
                Variable array,
                Instance from,
                Map<List<Object>, List<Instance>> next,
                Map<List<Object>, Set<Instance>> known) {
            List<Object> key = List.of(array, from);
            Set<Instance> reached = known.get(key);
            if (reached == null) {
                reached = new HashSet<>();
                for (Instance step : next.getOrDefault(key, List.of())) {
                    if (reached.add(step)) {
                        reached.addAll(reach(array, step, next, known));
                    }
                }
                known.put(key, reached);
            }
            return reached;
        }

        void checkLiveness() {
            Map<Element, Event> last = new HashMap<>();
            Set<Event> live = new HashSet<>();
            for (Event event : seen.events()) {
                if (event.writes()) {
                    last.put(event.element(), event);
                } else if (!last.containsKey(event.element())) {
                    live.add(event);
                }
            }
            live.addAll(last.values());
            Set<Event> found = new HashSet<>();
            for (Instruction instruction : dependences.scop().instructions()) {
                for (Access access : instruction.accesses()) {
                    int depth = instruction.depth();
                    points(access.writes() ? dependences.liveOut(access) : dependences.liveIn(access))
                            .forEach(point -> found.add(new Event(
                                    new Instance(instruction, point.subList(0, depth)),
                                    new Element(access.array(), point.subList(depth, point.size())),
                                    access.writes())));
                }
            }
            covers("live", found, live);
        }

        void checkFootprints(ScopLoop loop) {
            for (int counters = loop.depth(); counters <= loop.depth() + 1; counters++) {
                for (Footprint footprint : counters > loop.depth()
                        ? Footprint.ofIteration(dependences, loop)
                        : Footprint.ofLoop(dependences, loop)) {
                    Set<List<Long>> use = new HashSet<>();
                    Set<List<Long>> mod = new HashSet<>();
                    Set<List<Long>> exposed = new HashSet<>();
                    for (Event event : seen.events()) {
                        if (event.instance().instruction().isIn(loop)
                                && event.element().array().equals(footprint.array())) {
                            List<Long> point =
                                    new ArrayList<>(event.instance().counters().subList(0, counters));
                            point.addAll(event.element().subscripts());
                            (event.writes() ? mod : use).add(point);
                            if (!mod.contains(point)) {
                                exposed.add(point);
                            }
                        }
                    }
                    covers("USE", points(footprint.use()), use);
                    covers("MOD", points(footprint.mod()), mod);
                    covers("KILL", mod, points(footprint.kill()));
                    covers("EUSE", points(footprint.exposed()), exposed);
                }
            }
        }

        void checkVerdict(ScopLoop loop, Verdict verdict) {
            List<Pair> carried =
                    conflicts.stream().filter(pair -> pair.isCarriedBy(loop)).toList();
            if (verdict instanceof Verdict.Parallel) {
                assertThat(carried).as(about(verdict.message())).isEmpty();
            } else if (verdict instanceof Verdict.Privatised privatised) {
                assertThat(left(loop, carried, privatised.privates(), privatised.reductions()))
                        .as(about(verdict.message()))
                        .isEmpty();
            } else if (verdict instanceof Verdict.Split split) {
                Map<Instance, Integer> partOf = new HashMap<>();
                for (int index = 0; index < split.parts().size(); index++) {
                    for (Instruction instruction : dependences.scop().instructionsIn(loop)) {
                        for (long[] point : split.parts()
                                .get(index)
                                .instances(instruction)
                                .bind(sizes)
                                .points()
                                .toList()) {
                            assertThat(partOf.put(new Instance(instruction, Observed.boxed(point)), index))
                                    .isNull();
                        }
                    }
                }
                assertThat(seen.events())
                        .allMatch(event -> partOf.containsKey(event.instance())
                                == event.instance().instruction().isIn(loop));
                assertThat(left(loop, carried, split.privates(), split.reductions()))
                        .as(about(verdict.message()))
                        .allMatch(pair -> partOf.getOrDefault(pair.source(), 0) < partOf.getOrDefault(pair.sink(), 0));
            } else {
                assertThat(verdict).as(about("verdict")).isInstanceOf(Verdict.Sequential.class);
            }
        }

        private List<Pair> left(
                ScopLoop loop, List<Pair> carried, List<PrivateCopy> privates, List<Reduction> reductions) {
            List<Variable> copied = privates.stream().map(PrivateCopy::variable).toList();
            assertThat(seen.valueBased())
                    .as(about("private"))
                    .noneMatch(flow -> copied.contains(flow.array()) && flow.isCarriedBy(loop));
            return carried.stream()
                    .filter(pair -> !copied.contains(pair.array()))
                    .filter(pair -> reductions.stream()
                            .noneMatch(reduction -> reduction.variable().equals(pair.array())
                                    && reduction
                                            .updates()
                                            .containsAll(List.of(
                                                    pair.source().instruction(),
                                                    pair.sink().instruction()))))
                    .toList();
        }

        /** A subscript from memory has no bounds in the sets, and is less than 8 in fact. */
        private Set<List<Long>> points(Relation elements) {
            long extent = 4 * sizes.values().stream().mapToLong(Long::longValue).sum() + 11;
            List<Constraint> bounds = elements.outputs().stream()
                    .map(Affine::variable)
                    .flatMap(subscript -> Stream.of(
                            Constraint.atLeast(subscript, Affine.of(0)),
                            Constraint.atMost(subscript, Affine.of(extent))))
                    .toList();
            return elements.intersect(bounds)
                    .pairs()
                    .bind(sizes)
                    .points()
                    .map(Observed::boxed)
                    .collect(Collectors.toSet());
        }

        private <T> void covers(String what, Set<T> larger, Set<T> smaller) {
            assertThat(smaller.stream().filter(item -> !larger.contains(item)).limit(3))
                    .as(about("missing from " + what))
                    .isEmpty();
            assertThat(larger.stream()
                            .filter(item -> exact && !smaller.contains(item))
                            .limit(3))
                    .as(about("surplus in " + what))
                    .isEmpty();
        }

        private String about(String what) {
            return what + " with " + sizes + " in\n"
                    + dependences.scop().unit().source().text();
        }
    }
}
