package ropewalk.dependence;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.BudgetExceeded;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/**
 * For each instance of an access and each element that it touches, the nearest write of that element before or after
 * it (Feautrier, 1991). Writes that share more counters with the instance are nearer, so they are tried first, and
 * the search ends when every instance has one.
 *
 * @param unmatched from instances to the elements for which no write has ended the search. At 2d, it has been through
 *     one iteration of the d outermost loops; at 2d + 1, through all iterations of the loop at depth d.
 */
record Nearest(List<Dependence> dependences, List<Relation> unmatched) {
    /** Where it is to be found surely, an uncertain write is listed, but hides no other. Throws BudgetExceeded. */
    static Nearest of(Site site, List<Site> writes, boolean backwards, boolean surely) {
        if (writes.isEmpty()) {
            return new Nearest(List.of(), everywhere(site));
        }
        return new Search(site, backwards, surely).among(writes);
    }

    /** Any of the writes that conflict with the access may be the nearest, and none is sure to be. */
    static Nearest anyOf(Site site, List<Site> writes, boolean backwards, Conflicts conflicts) {
        List<Dependence> all = writes.stream()
                .flatMap(
                        write -> (backwards ? conflicts.between(write, site) : conflicts.between(site, write)).stream())
                .map(one -> new Dependence(
                        one.kind(), one.source(), one.from(), one.sink(), one.to(), one.level(), one.pairs(), false))
                .toList();
        return new Nearest(all, everywhere(site));
    }

    private static List<Relation> everywhere(Site site) {
        return Collections.nCopies(
                2 * site.instruction().depth() + 1, site.access().elements());
    }

    /** A point is an instance followed by an element. The relation leads from points to instances of the write. */
    private record Candidate(Site write, Relation found) {}

    private static final class Search {
        /** Beyond so many pieces, the exact answer is slow to find and slower to use. */
        private static final int MOST_PIECES = 200;

        private final Site site;
        private final Instruction own;
        private final boolean backwards;
        private final boolean surely;
        private final Relation elementOfPoint;
        private final Map<Site, Relation> sharing = new HashMap<>();
        private final List<Dependence> dependences = new ArrayList<>();
        private IntegerSet open;
        private boolean finished;
        private boolean exact = true;

        Search(Site site, boolean backwards, boolean surely) {
            this.site = site;
            this.backwards = backwards;
            this.surely = surely;
            own = site.instruction();
            open = site.access().elements().pairs();
            Relation same = Relation.identity(open.dimensions());
            List<String> kept = new ArrayList<>(same.inputs());
            kept.addAll(same.outputs().subList(own.depth(), same.outputs().size()));
            elementOfPoint = Relation.of(
                            same.pairs().project(kept), same.inputs().size())
                    .intersectDomain(open);
        }

        Nearest among(List<Site> writes) {
            List<Relation> unmatched = new ArrayList<>(everywhere(site));
            for (int level = own.depth(); level >= 0; level--) {
                // Within one iteration of the loop around this level, the loop at it is nearer than its siblings are.
                TreeMap<Integer, List<Site>> byDistance = new TreeMap<>();
                for (Site write : writes) {
                    Instruction other = write.instruction();
                    if (level <= (backwards ? SourceOrder.lastLevel(other, own) : SourceOrder.lastLevel(own, other))) {
                        int distance = Math.abs(
                                other.position().get(level) - own.position().get(level));
                        byDistance
                                .computeIfAbsent(distance, key -> new ArrayList<>())
                                .add(write);
                    }
                }
                if (level < own.depth()) {
                    match(byDistance.getOrDefault(0, List.of()), level);
                    unmatched.set(2 * level + 1, Relation.of(open, own.depth()));
                }
                for (List<Site> siblings : byDistance.tailMap(1).values()) {
                    match(siblings, level);
                }
                unmatched.set(2 * level, Relation.of(open, own.depth()));
            }
            return new Nearest(List.copyOf(dependences), List.copyOf(unmatched));
        }

        private void match(List<Site> group, int level) {
            if (finished) {
                return;
            }
            List<Candidate> candidates = new ArrayList<>();
            for (Site write : group) {
                Relation all = ordered(write, level);
                if (!all.intersectDomain(open).isEmpty()) {
                    candidates.add(new Candidate(write, hides(write) ? nearest(all, write.instruction()) : all));
                    exact &= write.access().certain();
                }
            }
            IntegerSet left = open;
            for (Candidate candidate : candidates) {
                Relation found = candidate.found();
                for (Candidate rival : candidates) {
                    if (!rival.write().equals(candidate.write()) && hides(rival.write())) {
                        found = withoutHidden(found, candidate.write().instruction(), rival, level);
                    }
                }
                record(candidate.write(), level, found.intersectDomain(open));
                if (hides(candidate.write())) {
                    left = left.subtract(candidate.found().domain());
                }
            }
            if (!candidates.isEmpty()) {
                if (left.pieceCount() > MOST_PIECES) {
                    throw new BudgetExceeded("the nearest writes have too many cases");
                }
                open = left.coalesce();
                finished = open.isEmpty();
            }
        }

        private boolean hides(Site write) {
            return !surely || write.access().certain();
        }

        private Relation ordered(Site write, int level) {
            Relation all = sharing.computeIfAbsent(write, key -> elementOfPoint.andThen(write.instances()));
            return all.intersect(
                    backwards
                            ? SourceOrder.at(level, write.instruction(), all.outputs(), own, all.inputs())
                            : SourceOrder.at(level, own, all.inputs(), write.instruction(), all.outputs()));
        }

        private Relation nearest(Relation all, Instruction writer) {
            if (writer.loops().stream().allMatch(loop -> loop.stride() > 0)) {
                return backwards ? all.lexicographicMaximum() : all.lexicographicMinimum();
            }
            Relation names = SourceOrder.none(writer, writer);
            Relation mirror = Relation.of(
                    names.inputs(),
                    names.outputs(),
                    List.of(),
                    writer.loops().stream()
                            .map(loop -> Constraint.equal(
                                    Affine.variable(names.outputs().get(loop.depth())),
                                    Affine.variable(names.inputs().get(loop.depth()))
                                            .times(Long.signum(loop.stride()))))
                            .toList());
            Relation upwards = all.andThen(mirror);
            return (backwards ? upwards.lexicographicMaximum() : upwards.lexicographicMinimum()).andThen(mirror);
        }

        private Relation withoutHidden(Relation found, Instruction writer, Candidate rival, int outermost) {
            Instruction other = rival.write().instruction();
            int last = backwards ? SourceOrder.lastLevel(writer, other) : SourceOrder.lastLevel(other, writer);
            Relation visible = found;
            for (int level = outermost; level <= last && !visible.isEmpty(); level++) {
                Relation farther = backwards
                        ? SourceOrder.at(level, writer, other).inverse()
                        : SourceOrder.at(level, other, writer);
                visible = visible.subtract(rival.found().andThen(farther));
            }
            return visible;
        }

        private void record(Site write, int level, Relation found) {
            if (found.isEmpty()) {
                return;
            }
            List<String> counters = found.inputs().subList(0, own.depth());
            List<String> first = backwards ? found.outputs() : counters;
            List<String> both = Stream.concat(first.stream(), (backwards ? counters : found.outputs()).stream())
                    .toList();
            Relation pairs =
                    Relation.of(found.pairs().project(both), first.size()).coalesce();
            dependences.add(backwards ? write.to(site, level, pairs, exact) : site.to(write, level, pairs, exact));
        }
    }
}
