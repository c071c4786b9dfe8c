package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/** Joins tuples of names, rows or subscripts. */
public final class Lists {
    private Lists() {}

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
