package ropewalk.choice;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import ropewalk.scop.Access;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;

/**
 * All that the user has chosen for the loop regions of an imperative program.
 *
 * @param edits the transformations of its first file, in order
 * @param saved pins that belong in the plan file
 * @param option given for one command and for every region; it wins over the saved ones
 */
public record RegionChoices(List<Transformation> edits, List<Saved> saved, RegionPins option) {
    public static final RegionChoices NONE = new RegionChoices(List.of(), List.of(), RegionPins.NONE);

    public record Saved(Key key, RegionPins pins) {}

    /** Enough of a region to find it again after its file is edited. A key with an id alone is found by that. */
    public record Key(String id, List<String> iterators, List<String> writes) {
        public static Key of(Scop scop) {
            return new Key(
                    scop.id(),
                    scop.loops().stream().map(ScopLoop::name).toList(),
                    scop.accesses()
                            .filter(Access::writes)
                            .map(access -> access.array().name())
                            .distinct()
                            .sorted()
                            .toList());
        }

        /** The region that is just the same; or the only one with these loops and arrays; or the one with this id and half of them. */
        public Optional<Scop> find(List<Scop> all) {
            List<Scop> alike = all.stream()
                    .filter(scop -> of(scop).iterators.equals(iterators)
                            && of(scop).writes.equals(writes))
                    .toList();
            return alike.size() == 1
                    ? Optional.of(alike.get(0))
                    : (alike.isEmpty() ? all : alike)
                            .stream()
                                    .filter(scop -> scop.id().equals(id) && resembles(of(scop)))
                                    .findFirst();
        }

        private boolean resembles(Key other) {
            return writes.isEmpty()
                    || writes.equals(other.writes)
                    || (iterators.equals(other.iterators) && !Collections.disjoint(writes, other.writes));
        }
    }

    /** The saved pins of a region, which is one of {@code all}. */
    public RegionPins pinsOf(Scop scop, List<Scop> all) {
        return saved.stream()
                .filter(entry -> isFor(entry, scop, all))
                .map(Saved::pins)
                .findFirst()
                .orElse(RegionPins.NONE);
    }

    /** These choices with other saved pins for a region, which is one of {@code all}. */
    public RegionChoices with(Scop scop, List<Scop> all, RegionPins pins) {
        List<Saved> kept = new ArrayList<>(saved);
        kept.removeIf(entry -> isFor(entry, scop, all));
        if (!pins.equals(RegionPins.NONE)) {
            kept.add(new Saved(Key.of(scop), pins));
        }
        return new RegionChoices(edits, List.copyOf(kept), option);
    }

    public RegionChoices withOption(RegionPins other) {
        return new RegionChoices(edits, saved, other);
    }

    public RegionChoices withEdits(List<Transformation> other) {
        return new RegionChoices(List.copyOf(other), saved, option);
    }

    private static boolean isFor(Saved entry, Scop scop, List<Scop> all) {
        return entry.key().find(all).map(Scop::span).equals(Optional.of(scop.span()));
    }
}
