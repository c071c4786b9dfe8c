package ropewalk.choice;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import ropewalk.nest.Nest;
import ropewalk.nest.NestIds;

/**
 * Enough of a nest to find it again after its file has been edited.
 *
 * @param others the fingerprints of all other nests of the program, which therefore are not this one
 */
public record NestKey(
        String id, List<String> iterators, List<String> arrays, Fingerprint fingerprint, List<Fingerprint> others) {
    /** Fingerprints are slow to make, so many keys share one list of these. */
    record Candidate(Nest nest, Fingerprint fingerprint) {
        static List<Candidate> of(List<Nest> nests) {
            return nests.stream()
                    .map(nest -> new Candidate(nest, Fingerprint.of(nest)))
                    .toList();
        }
    }

    public static NestKey of(Nest nest, List<Nest> all) {
        List<Fingerprint> others = all.stream()
                .filter(other -> !other.id().equals(nest.id()))
                .map(Fingerprint::of)
                .toList();
        return new NestKey(nest.id(), lowerCase(nest.iterators()), arraysOf(nest), Fingerprint.of(nest), others);
    }

    /**
     * The nest that this key was made from: the one with the same text; or else with the same structure; or else, when
     * every other nest is accounted for, the one new nest that is like it. Where there is any doubt, none.
     */
    Optional<Nest> find(List<Nest> nests) {
        return findAmong(Candidate.of(nests));
    }

    Optional<Nest> findAmong(List<Candidate> all) {
        if (fingerprint.equals(Fingerprint.NONE)) {
            return only(matching(all, one -> one.nest().id().equalsIgnoreCase(id)));
        }
        List<Candidate> sameText = matching(all, one -> one.fingerprint().text().equals(fingerprint.text()));
        if (!sameText.isEmpty()) {
            return among(sameText, twins(), all.size());
        }
        List<Candidate> changed = matching(
                all,
                one -> others.stream()
                        .noneMatch(
                                other -> other.text().equals(one.fingerprint().text())));
        List<Candidate> sameStructure = matching(
                changed, one -> one.fingerprint().structure().equals(fingerprint.structure()) && inFunction(one));
        List<Fingerprint> changedOthers = others.stream()
                .filter(other ->
                        all.stream().noneMatch(one -> one.fingerprint().text().equals(other.text())))
                .toList();
        if (!sameStructure.isEmpty()) {
            return among(
                    sameStructure,
                    changedOthers.stream()
                            .filter(other -> other.structure().equals(fingerprint.structure()))
                            .count(),
                    all.size());
        }
        boolean othersFound = changedOthers.stream()
                .allMatch(other -> other.text().equals(fingerprint.text())
                        || changed.stream()
                                .anyMatch(one -> one.fingerprint().structure().equals(other.structure())));
        List<Candidate> alike = matching(
                changed,
                one -> othersFound
                        && resembles(one)
                        && changedOthers.stream()
                                .noneMatch(other -> other.structure()
                                        .equals(one.fingerprint().structure())));
        return alike.isEmpty() ? Optional.empty() : among(alike, twins(), all.size());
    }

    /** Nests that look alike are told apart by their ids, for as long as none has come or gone. */
    private Optional<Nest> among(List<Candidate> alike, long twins, int nests) {
        boolean areCalls = alike.stream()
                        .map(one -> NestIds.withoutCall(one.nest().id()))
                        .distinct()
                        .count()
                == 1;
        if (alike.size() != twins + 1) {
            return Optional.empty();
        } else if (areCalls) {
            return only(
                    matching(alike, one -> twins == 0 || call(one.nest().id()).equals(call(id))));
        }
        return only(matching(
                alike, one -> nests == others.size() + 1 && one.nest().id().equals(id)));
    }

    private long twins() {
        return others.stream()
                .filter(other -> other.text().equals(fingerprint.text()))
                .count();
    }

    private boolean resembles(Candidate candidate) {
        List<String> read = arraysOf(candidate.nest());
        return inFunction(candidate)
                && lowerCase(candidate.nest().iterators()).equals(iterators)
                && (read.equals(arrays) || !Collections.disjoint(read, arrays));
    }

    private boolean inFunction(Candidate candidate) {
        return function(candidate.nest().id()).equalsIgnoreCase(function(id));
    }

    private static String function(String id) {
        return id.substring(0, Math.max(0, id.lastIndexOf('.')));
    }

    private static String call(String id) {
        return id.substring(NestIds.withoutCall(id).length());
    }

    private static List<Candidate> matching(List<Candidate> candidates, Predicate<Candidate> test) {
        return candidates.stream().filter(test).toList();
    }

    private static Optional<Nest> only(List<Candidate> candidates) {
        return candidates.size() == 1 ? Optional.of(candidates.get(0).nest()) : Optional.empty();
    }

    private static List<String> arraysOf(Nest nest) {
        return lowerCase(nest.arrays().stream().map(nest::nameOf).sorted().toList());
    }

    private static List<String> lowerCase(List<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }
}
