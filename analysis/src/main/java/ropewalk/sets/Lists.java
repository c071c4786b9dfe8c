package ropewalk.sets;

import java.util.List;
import java.util.stream.Stream;

public final class Lists {
    private Lists() {}

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }
}
