package ropewalk.dependence;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Variable;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;
import ropewalk.sets.Allowance;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Relation;

/** The dependences of a region. Each kind is computed when it is first asked for. Several threads may ask. */
public final class Dependences {
    private final Scop scop;
    private final List<Site> sites = new ArrayList<>();
    private final Map<Variable, List<Site>> writers = new HashMap<>();
    private final IdentityHashMap<Access, Site> siteOf = new IdentityHashMap<>();
    private final Map<Question, Nearest> answers = new HashMap<>();
    private final Conflicts conflicts = new Conflicts();
    private final Allowance searching = new Allowance(Allowance.STAGE);
    private boolean gaveUp;
    private @Nullable List<Dependence> memoryBased;
    private @Nullable List<Dependence> valueBased;
    private @Nullable List<Dependence> direct;

    private record Question(Site site, boolean backwards, boolean surely) {}

    private Dependences(Scop scop) {
        this.scop = scop;
        for (Instruction instruction : scop.instructions()) {
            for (Access access : instruction.accesses()) {
                Site site = new Site(instruction, access);
                sites.add(site);
                siteOf.put(access, site);
                if (access.writes()) {
                    writers.computeIfAbsent(access.array(), array -> new ArrayList<>())
                            .add(site);
                }
            }
        }
    }

    public static Dependences of(Scop scop) {
        return new Dependences(scop);
    }

    public Scop scop() {
        return scop;
    }

    /** Whether they can be found within the budget, if only roughly. If not, any question may throw BudgetExceeded. */
    public boolean isTractable() {
        try {
            memoryBased();
            return true;
        } catch (BudgetExceeded tooHard) {
            return false;
        }
    }

    /** Whether some that were too costly to find have been replaced by more pairs than there are. */
    public synchronized boolean isRough() {
        direct();
        return gaveUp || conflicts.isRough();
    }

    /** Every pair of instances that may touch one element, with one of them writing it. */
    public synchronized List<Dependence> memoryBased() {
        if (memoryBased == null) {
            List<Dependence> found = new ArrayList<>();
            for (Site source : sites) {
                for (Site sink : source.access().writes() ? sites : writersOf(source)) {
                    if (source.access().array().equals(sink.access().array())) {
                        found.addAll(conflicts.between(source, sink));
                    }
                }
            }
            memoryBased = List.copyOf(found);
        }
        return memoryBased;
    }

    /** The flow of values: to each read from the last certain write of its element, and from any uncertain one since. */
    public synchronized List<Dependence> valueBased() {
        if (valueBased == null) {
            valueBased = sites.stream()
                    .filter(site -> !site.access().writes())
                    .flatMap(read -> nearest(read, true, true).dependences().stream())
                    .toList();
        }
        return valueBased;
    }

    /**
     * Some of {@link #memoryBased}, which order all the rest by transitivity, for each array by itself. They tie each
     * access to the writes of its element just before and after it.
     */
    public synchronized List<Dependence> direct() {
        if (direct == null) {
            List<Dependence> found = new ArrayList<>();
            for (Site site : sites) {
                boolean reads = !site.access().writes();
                if (reads) {
                    found.addAll(nearest(site, true, false).dependences());
                }
                if (!reads || !searching.payOr(() -> isOverwrittenAtOnce(site), () -> false)) {
                    found.addAll(nearest(site, false, false).dependences());
                }
            }
            direct = List.copyOf(found);
        }
        return direct;
    }

    /** From the instances of a read to the elements in which they may find a value from before the region. */
    public Relation liveIn(Access read) {
        return unmatched(read, true, 0);
    }

    /** As {@link #liveIn}, for a value from before the present iteration of a loop around the read. */
    public Relation liveIntoIteration(Access read, ScopLoop loop) {
        return unmatched(read, true, 2 * loop.depth() + 2);
    }

    /** As {@link #liveIn}, for a value from before a loop around the read. */
    public Relation liveIntoLoop(Access read, ScopLoop loop) {
        return unmatched(read, true, 2 * loop.depth() + 1);
    }

    /** From the instances of a write to the elements that no later instance is sure to overwrite. */
    public Relation liveOut(Access write) {
        return unmatched(write, false, 0);
    }

    /** The part of {@link #valueBased} that ends at one read. */
    public synchronized List<Dependence> sourcesOf(Access read) {
        return nearest(Objects.requireNonNull(siteOf.get(read)), true, true).dependences();
    }

    private synchronized Relation unmatched(Access access, boolean backwards, int reach) {
        return nearest(Objects.requireNonNull(siteOf.get(access)), backwards, true)
                .unmatched()
                .get(reach);
    }

    /** Then the instance's own write is ordered before the later ones, and the read with it. */
    private boolean isOverwrittenAtOnce(Site read) {
        return writersOf(read).stream()
                .anyMatch(write -> write.instruction().equals(read.instruction())
                        && read.access().subscripts().equals(write.access().subscripts())
                        && read.access().subscripts().stream().allMatch(Optional::isPresent)
                        && read.access().elements().isSubsetOf(write.access().elements()));
    }

    private List<Site> writersOf(Site site) {
        return writers.getOrDefault(site.access().array(), List.of());
    }

    private Nearest nearest(Site site, boolean backwards, boolean surely) {
        List<Site> writes = writersOf(site);
        boolean doubts = writes.stream().anyMatch(write -> !write.access().certain());
        return answers.computeIfAbsent(
                new Question(site, backwards, surely && doubts),
                question -> searching.payOr(() -> Nearest.of(site, writes, backwards, question.surely()), () -> {
                    gaveUp = true;
                    return Nearest.anyOf(site, writes, backwards, conflicts);
                }));
    }
}
