package ropewalk.spread;

import java.util.List;
import java.util.stream.Stream;

final class Lists {
    private Lists() {}

    static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }
}
