package ropewalk.choice;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import ropewalk.nest.Nest;
import ropewalk.nest.NestIds;

/**
 * Enough of a nest to find it again after its file has been edited.
 *
 * @param text a digest of the nest's source, without comments, blanks or case; empty in a plan written by hand, which goes by id
 * @param others the digests of all other nests of the program, which therefore are not this one
 */
public record NestKey(String id, List<String> iterators, List<String> arrays, String text, List<String> others) {
    public static NestKey of(Nest nest, List<Nest> all) {
        List<String> others = all.stream()
                .filter(other -> !other.id().equals(nest.id()))
                .map(NestKey::digest)
                .toList();
        return new NestKey(nest.id(), lowerCase(nest.iterators()), arraysOf(nest), digest(nest), others);
    }

    /** The nest that this key was made from. Where there is any doubt, none. */
    Optional<Nest> find(List<Nest> nests) {
        if (text.isEmpty()) {
            return only(matching(nests, nest -> nest.id().equalsIgnoreCase(id)));
        }
        List<Nest> unchanged = matching(nests, nest -> digest(nest).equals(text));
        int twins = Collections.frequency(others, text);
        if (twins > 0) {
            // Nests that read alike are told apart by their ids, for as long as none of them comes, goes or changes.
            boolean sameNests =
                    unchanged.size() == twins + 1 && (nests.size() == others.size() + 1 || areCalls(unchanged));
            return sameNests
                    ? only(matching(unchanged, nest -> isNamesake(nest, areCalls(unchanged))))
                    : Optional.empty();
        } else if (!unchanged.isEmpty()) {
            return only(unchanged)
                    .or(() -> only(matching(unchanged, nest -> nest.id().equals(id) && areCalls(unchanged))));
        }
        List<Nest> strangers = matching(nests, nest -> !others.contains(digest(nest)));
        long othersGone = others.stream()
                .filter(other -> nests.stream().noneMatch(nest -> digest(nest).equals(other)))
                .count();
        // With several nests changed at once, likeness alone could pick a neighbour: the place must agree too.
        boolean inPlace = nests.size() == others.size() + 1;
        return only(matching(
                strangers,
                nest -> resembles(nest)
                        && (othersGone == 0 || (inPlace && nest.id().equals(id)))));
    }

    private boolean isNamesake(Nest nest, boolean byCallOnly) {
        return byCallOnly ? call(nest.id()).equals(call(id)) : nest.id().equals(id);
    }

    /** Whether the nests are one forall, inlined at several calls. */
    private static boolean areCalls(List<Nest> nests) {
        return nests.stream()
                        .map(nest -> NestIds.withoutCall(nest.id()))
                        .distinct()
                        .count()
                == 1;
    }

    private static String call(String id) {
        return id.substring(NestIds.withoutCall(id).length());
    }

    private boolean resembles(Nest nest) {
        List<String> read = arraysOf(nest);
        boolean sameIterators = lowerCase(nest.iterators()).equals(iterators);
        boolean sharesArrays = read.equals(arrays) || !Collections.disjoint(read, arrays);
        return function(nest.id()).equalsIgnoreCase(function(id))
                && nest.iterators().size() == iterators.size()
                && (sameIterators
                        ? sharesArrays
                        : read.equals(arrays) && nest.id().equals(id));
    }

    private static String function(String id) {
        return id.substring(0, Math.max(0, id.lastIndexOf('.')));
    }

    private static List<Nest> matching(List<Nest> nests, Predicate<Nest> test) {
        return nests.stream().filter(test).toList();
    }

    private static Optional<Nest> only(List<Nest> nests) {
        return nests.size() == 1 ? Optional.of(nests.get(0)) : Optional.empty();
    }

    private static List<String> arraysOf(Nest nest) {
        return lowerCase(nest.arrays().stream().map(nest::nameOf).sorted().toList());
    }

    private static List<String> lowerCase(List<String> names) {
        return names.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
    }

    private static String digest(Nest nest) {
        String bare = nest.span().text().replaceAll("%.*|\\s", "").toLowerCase(Locale.ROOT);
        return UUID.nameUUIDFromBytes(bare.getBytes(StandardCharsets.UTF_8))
                .toString()
                .substring(0, 8);
    }
}
