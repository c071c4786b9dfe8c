package ropewalk.if1.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jspecify.annotations.Nullable;
import ropewalk.types.Type;
import ropewalk.types.Type.Scalar;

/** The {@code T} lines of a file, turned into types when they are asked for. */
final class TypeLines {
    /** In the order of their numbers in a file. */
    private enum Code {
        ARRAY("element"),
        BASIC("kind"),
        FIELD("type next"),
        FUNCTION("parameters results"),
        MULTIPLE("element"),
        RECORD("first"),
        STREAM("element"),
        TAG("type next"),
        TUPLE("type next"),
        UNION("first"),
        WILD("");

        private final String arguments;

        Code(String arguments) {
            this.arguments = arguments;
        }
    }

    /** In the order of their numbers in a file. */
    static final List<Scalar> BASIC_KINDS =
            List.of(Scalar.BOOLEAN, Scalar.CHARACTER, Scalar.DOUBLE, Scalar.INTEGER, Scalar.NULL, Scalar.REAL);

    private static final int END_OF_CHAIN = 0;

    private final Map<Integer, Line> lines = new TreeMap<>();
    private final Map<Integer, Type> finished = new HashMap<>();
    private final Map<Integer, Type.Recursive> enclosing = new HashMap<>();
    /** Which array directly holds which array, and which record which record. A cycle here has no values. */
    private final DefaultDirectedGraph<Integer, DefaultEdge> holdsOwnKind =
            new DefaultDirectedGraph<>(DefaultEdge.class);

    void add(Line line) {
        if (line.number(1) >= Code.values().length) {
            throw line.error("there is no type code " + line.number(1));
        }
        line.shaped("id " + line.number(1) + " " + code(line).arguments);
        if (lines.put(line.number(0), line) != null) {
            throw line.error("type " + line.number(0) + " is defined twice");
        }
    }

    /** The type with a number, which {@code user} mentions. */
    Type type(int id, Line user) {
        Line line = line(id, user);
        return switch (code(line)) {
            case FUNCTION -> new Type.Signature(tuple(line.number(2), line), tuple(line.number(3), line));
            case MULTIPLE -> new Type.Multiple(valueType(line.number(2), line));
            default -> valueType(id, user);
        };
    }

    /** Refuses a type that has been asked for and can have no values. */
    void checkRecursion() {
        Set<Integer> endless = new TreeSet<>(new CycleDetector<>(holdsOwnKind).findCycles());
        lines.forEach((id, line) -> {
            if (endless.contains(id)) {
                throw line.error("type " + id + " holds itself without end");
            }
        });
    }

    private Type valueType(int id, Line user) {
        Type known = finished.containsKey(id) ? finished.get(id) : enclosing.get(id);
        if (known != null) {
            return known;
        }
        Line line = line(id, user);
        if (enclosing.size() > If1Reader.DEEPEST_NESTING) {
            throw line.error("types are nested more than " + If1Reader.DEEPEST_NESTING + " deep");
        }
        Type.Recursive self = new Type.Recursive(Objects.requireNonNullElse(identifier(line), "type" + id));
        enclosing.put(id, self);
        Type type = switch (code(line)) {
            case BASIC -> basic(line, user);
            case ARRAY -> new Type.ArrayOf(part(line, line));
            case STREAM -> new Type.StreamOf(part(line, line));
            case RECORD -> new Type.RecordOf(fields(line, Code.FIELD));
            case UNION -> new Type.UnionOf(fields(line, Code.TAG));
            default -> throw user.error("type " + id + " is not the type of a value");
        };
        self.tie(type);
        enclosing.remove(id);
        finished.put(id, type);
        return type;
    }

    private static Type basic(Line line, Line user) {
        if (line.number(2) >= BASIC_KINDS.size()) {
            throw user.error("type " + line.number(0) + " is not the type of a value");
        }
        return BASIC_KINDS.get(line.number(2));
    }

    /** The element or field type that {@code line} gives to the type {@code whole}. */
    private Type part(Line whole, Line line) {
        Line part = line(line.number(2), line);
        if ((isSequence(whole) && isSequence(part)) || (code(whole) == Code.RECORD && code(part) == Code.RECORD)) {
            holdsOwnKind.addVertex(whole.number(0));
            holdsOwnKind.addVertex(part.number(0));
            holdsOwnKind.addEdge(whole.number(0), part.number(0));
        }
        return valueType(line.number(2), line);
    }

    private List<Type.Field> fields(Line whole, Code link) {
        List<Type.Field> fields = new ArrayList<>();
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Line line : chain(whole.number(2), link, whole)) {
            String unnamed = (link == Code.TAG ? "tag" : "field") + (fields.size() + 1);
            String name = Objects.requireNonNullElse(identifier(line), unnamed);
            if (!names.add(name)) {
                throw line.error("type " + whole.number(0) + " has two parts named " + name);
            }
            fields.add(new Type.Field(name, part(whole, line)));
        }
        if (fields.isEmpty()) {
            throw whole.error("type " + whole.number(0) + " has no parts");
        }
        return List.copyOf(fields);
    }

    private List<Type> tuple(int first, Line user) {
        return chain(first, Code.TUPLE, user).stream()
                .map(line -> valueType(line.number(2), line))
                .toList();
    }

    private List<Line> chain(int first, Code link, Line user) {
        List<Line> chain = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        Line previous = user;
        for (int id = first; id != END_OF_CHAIN; id = previous.number(3)) {
            Line line = line(id, previous);
            if (code(line) != link || !seen.add(id)) {
                throw previous.error("type " + id + " cannot continue this list");
            }
            chain.add(line);
            previous = line;
        }
        return chain;
    }

    private Line line(int id, Line user) {
        Line line = lines.get(id);
        if (line == null) {
            throw user.error("there is no type " + id);
        }
        return line;
    }

    private static @Nullable String identifier(Line line) {
        String name = line.name();
        return name == null || name.contains("-") ? null : name;
    }

    private static boolean isSequence(Line line) {
        return code(line) == Code.ARRAY || code(line) == Code.STREAM;
    }

    private static Code code(Line line) {
        return Code.values()[line.number(1)];
    }
}
