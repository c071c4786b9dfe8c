package ropewalk.workbench.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.compile.Compilation;
import ropewalk.viz.draw.Quantities;

/** The values of a program's integer inputs: its own for some, and the usual one for the rest. */
public record SizeChoice(int usual, Map<String, Integer> own) {
    /** The integer inputs, or n for a program that has only the sizes of its arrays. */
    static List<String> namesIn(Compilation program) {
        Set<String> inputs = program.sizes(Map.of(), 1).integerInputs().keySet();
        return inputs.isEmpty() ? List.of("n") : List.copyOf(inputs);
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

    Map<String, Long> in(Compilation program) {
        return namesIn(program).stream().collect(Collectors.toMap(name -> name, name -> (long) valueOf(name)));
    }
}
