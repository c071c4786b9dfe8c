package ropewalk.if1.text;

import static java.util.stream.Collectors.joining;
import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/** Numbers the types of an IF1 file. Equivalent types share a number, as OSC compares types by it. */
final class TypeTable {

    private static final List<String> BASIC_NAMES =
            List.of("Boolean", "Character", "Double", "Integer", "Null", "Real", "WildBasic");

    private final List<String> entries = new ArrayList<>();
    private final List<Map.Entry<Type, Integer>> distinct = new ArrayList<>();
    private final IdentityHashMap<Type, Integer> known = new IdentityHashMap<>();
    private final Map<String, Integer> links = new HashMap<>();

    TypeTable() {
        BASIC_NAMES.forEach(name -> entries.add("1 " + entries.size() + "\t%na=" + name));
        entries.add("10");
        TypeLines.BASIC_KINDS.forEach(type -> known.put(type, known.size() + 1));
    }

    int idOf(Type declared) {
        Type type = declared.resolved();
        Integer id = known.get(type);
        if (id == null) {
            id = distinct.stream()
                    .filter(entry -> equivalent(entry.getKey(), type))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElseGet(() -> add(type));
            known.put(type, id);
        }
        return id;
    }

    private int add(Type type) {
        // The number is taken first, since the type's parts may refer back to it.
        entries.add("");
        int id = entries.size();
        distinct.add(Map.entry(type, id));
        entries.set(id - 1, entry(type));
        return id;
    }

    private String entry(Type type) {
        if (type instanceof Type.ArrayOf array) {
            return "0 " + idOf(array.element());
        }
        if (type instanceof Type.Signature signature) {
            return "3 " + tuple(signature.parameters()) + " " + tuple(signature.results());
        }
        if (type instanceof Type.Multiple multiple) {
            return "4 " + idOf(multiple.element());
        }
        if (type instanceof Type.RecordOf record) {
            return "5 " + fields("2 ", record.fields());
        }
        if (type instanceof Type.StreamOf stream) {
            return "6 " + idOf(stream.element());
        }
        if (type instanceof Type.UnionOf union) {
            return "9 " + fields("7 ", union.tags());
        }
        throw new IllegalArgumentException("IF1 has no type " + TypeText.of(type));
    }

    private int tuple(List<Type> types) {
        int next = 0;
        for (int i = types.size() - 1; i >= 0; i--) {
            next = link("8 " + idOf(types.get(i)) + " " + next);
        }
        return next;
    }

    private int fields(String code, List<Type.Field> fields) {
        int next = 0;
        for (int i = fields.size() - 1; i >= 0; i--) {
            next = link(code + idOf(fields.get(i).type()) + " " + next + "\t%na="
                    + fields.get(i).name());
        }
        return next;
    }

    private int link(String entry) {
        return links.computeIfAbsent(entry, unused -> {
            entries.add(entry);
            return entries.size();
        });
    }

    String text() {
        return IntStream.range(0, entries.size())
                .mapToObj(i -> "T " + (i + 1) + " " + entries.get(i) + "\n")
                .collect(joining());
    }
}
