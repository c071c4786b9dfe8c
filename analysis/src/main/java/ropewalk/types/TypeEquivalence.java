package ropewalk.types;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Structural equivalence, which is SISAL's: two types are the same if no amount of unfolding tells them apart. Fields
 * and tags must agree in order and, ignoring case, in name. Use it instead of {@code equals} wherever a type may be
 * recursive.
 */
public final class TypeEquivalence {
    /** The pairs met so far. A difference ends the whole comparison, so meeting one again can only confirm it. */
    private final IdentityHashMap<Type, List<Type>> assumed = new IdentityHashMap<>(4);

    private TypeEquivalence() {}

    public static boolean equivalent(Type first, Type second) {
        return (first instanceof Type.Scalar && second instanceof Type.Scalar)
                ? first.equals(second)
                : new TypeEquivalence().same(first, second);
    }

    /** Whether two lists have one length and equivalent types at each place. */
    public static boolean equivalent(List<Type> first, List<Type> second) {
        return pairwise(first, second, TypeEquivalence::equivalent);
    }

    private boolean same(Type first, Type second) {
        Type left = first.resolved();
        Type right = second.resolved();
        if (!assume(left, right)) {
            return true;
        }
        if (left instanceof Type.ArrayOf a && right instanceof Type.ArrayOf b) {
            return same(a.element(), b.element());
        }
        if (left instanceof Type.StreamOf a && right instanceof Type.StreamOf b) {
            return same(a.element(), b.element());
        }
        if (left instanceof Type.Multiple a && right instanceof Type.Multiple b) {
            return same(a.element(), b.element());
        }
        if (left instanceof Type.RecordOf a && right instanceof Type.RecordOf b) {
            return pairwise(a.fields(), b.fields(), this::sameField);
        }
        if (left instanceof Type.UnionOf a && right instanceof Type.UnionOf b) {
            return pairwise(a.tags(), b.tags(), this::sameField);
        }
        if (left instanceof Type.Signature a && right instanceof Type.Signature b) {
            return pairwise(a.parameters(), b.parameters(), this::same)
                    && pairwise(a.results(), b.results(), this::same);
        }
        return left.equals(right);
    }

    /** Notes a pair, and tells whether it is new. */
    @SuppressWarnings("ReferenceEquality") // equals would walk the very structure that the notes are there to skip
    private boolean assume(Type left, Type right) {
        if (left == right) {
            return false;
        }
        List<Type> partners = assumed.computeIfAbsent(left, unused -> new ArrayList<>());
        return partners.stream().noneMatch(partner -> partner == right) && partners.add(right);
    }

    private boolean sameField(Type.Field first, Type.Field second) {
        return first.name().equalsIgnoreCase(second.name()) && same(first.type(), second.type());
    }

    private static <T> boolean pairwise(List<T> first, List<T> second, BiPredicate<T, T> agree) {
        boolean all = first.size() == second.size();
        for (int i = 0; all && i < first.size(); i++) {
            all = agree.test(first.get(i), second.get(i));
        }
        return all;
    }
}
