package ropewalk.workbench.model;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.viz.draw.Quantities;

/** The values of a program's integer inputs: its own for some, and the usual one for the rest. */
public record SizeChoice(int usual, Map<String, Integer> own) {
    /** The integer inputs, or n for a program that has only the sizes of its arrays. */
    static List<String> namesIn(Compiled program) {
        List<String> inputs = program instanceof ImperativeCompilation imperative
                        && imperative.scops().isEmpty()
                ? List.of()
                : program.sizeNames();
        return inputs.isEmpty() ? List.of("n") : inputs;
    }

    public int valueOf(String name) {
        return own.getOrDefault(name, usual);
    }

    /** Such as "n, steps = 10" or "n = 10, steps = 3". */
    public String describe(List<String> names) {
        return names.stream()
                .collect(Collectors.groupingBy(this::valueOf, LinkedHashMap::new, Collectors.joining(", ")))
                .entrySet()
                .stream()
                .map(group -> group.getValue() + " = " + Quantities.count(group.getKey()))
                .collect(Collectors.joining(", "));
    }

    Map<String, Long> in(Compiled program) {
        return of(namesIn(program));
    }

    public Map<String, Long> of(Collection<String> names) {
        return names.stream().collect(Collectors.toMap(name -> name, name -> (long) valueOf(name)));
    }
}
