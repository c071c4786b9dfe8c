package ropewalk.source;

import java.util.List;
import java.util.stream.Collectors;

/** Counts, lists and tuples as messages give them. */
public final class Prose {
    private Prose() {}

    /** Such as "1 subscript" or "2 subscripts". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** Such as "a, b and c". There must be an item. */
    public static String list(List<String> items, String conjunction) {
        int last = items.size() - 1;
        return last == 0
                ? items.get(0)
                : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
    }

    /** Such as "(1, n)". */
    public static String tuple(List<?> entries) {
        return entries.stream().map(Object::toString).collect(Collectors.joining(", ", "(", ")"));
    }
}
