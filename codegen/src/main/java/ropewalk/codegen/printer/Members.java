package ropewalk.codegen.printer;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The names that a generated class has beside its local variables, and which of its parts the methods turn out to need. */
final class Members {
    static final String POSITION_PREFIX = "AT_";

    /** A field that holds an object of the support library. */
    enum Helper {
        RANK("Rank", "rank"),
        HEAP("Heap", "rank.heap()"),
        REGIONS("Regions", "rank.regions()"),
        BUILD("ArrayBuilder", "new ArrayBuilder(rank.heap())"),
        UPDATE("Updater", "new Updater(rank.heap())"),
        SCRATCH("Scratch", "new Scratch()");

        final String className;
        final String value;

        Helper(String className, String value) {
            this.className = className;
            this.value = value;
        }

        String field() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What a method must not be called: those of Object, SpmdProgram and Arithmetic, and a word that starts a statement. */
    private static final Set<String> TAKEN_METHODS = Set.of(
            "clone equals finalize getClass hashCode notify notifyAll toString wait run signature onEveryRank divide mod remainder bufferLength free fit power error requireSameLength yield"
                    .split(" "));
    /** What a variable must not hide. */
    private static final Set<String> TAKEN_VARIABLES =
            Set.of("rank heap regions build update scratch Math System Integer Float Double CMath Kind Compound yield"
                    .split(" "));

    private final String sourceName;
    private final Map<String, String> methods = new HashMap<>();
    private final Map<String, List<String>> resultFields = new HashMap<>();
    private final Set<String> reserved = new HashSet<>(TAKEN_VARIABLES);
    private final Map<String, String> positions = new LinkedHashMap<>();
    private final Set<String> positionNames = new HashSet<>();
    private final Set<Helper> helpers = EnumSet.noneOf(Helper.class);
    private final SortedSet<String> classes = new TreeSet<>(List.of("Rank", "SpmdProgram"));
    private final SortedSet<String> functions = new TreeSet<>();

    Members(Program program, String sourceName) {
        this.sourceName = sourceName;
        Names methodNames = Names.ofJava(TAKEN_METHODS);
        Names fieldNames = Names.ofJava(TAKEN_VARIABLES);
        for (Routine routine : program.all()) {
            String method = methodNames.fresh(routine.name());
            methods.put(routine.name(), method);
            List<String> fields = IntStream.rangeClosed(2, routine.results().size())
                    .mapToObj(number -> fieldNames.fresh(method + "Result" + number))
                    .toList();
            resultFields.put(routine.name(), fields);
            reserved.addAll(fields);
        }
    }

    Names localNames() {
        return Names.ofJava(reserved);
    }

    String method(String routine) {
        return methods.getOrDefault(routine, routine);
    }

    /** The fields through which a routine gives its results after the first. */
    List<String> resultFields(String routine) {
        return resultFields.getOrDefault(routine, List.of());
    }

    /** The constant that tells a fault where it happened. */
    String position(Span span) {
        boolean known = !span.equals(Span.NONE);
        return positions.computeIfAbsent(known ? span.position() : sourceName, text -> {
            String name = POSITION_PREFIX + (known ? span.line() + "_" + span.column() : "SOURCE");
            while (!positionNames.add(name)) {
                name += "_";
            }
            return name;
        });
    }

    String helper(Helper helper) {
        helpers.add(helper);
        runtimeClass(helper.className);
        return helper.field();
    }

    String runtimeClass(String name) {
        classes.add(name);
        return name;
    }

    /** A static method of {@code Arithmetic}. */
    String function(String name) {
        functions.add(name);
        return name;
    }

    String type(Type type) {
        if (type instanceof Type.Scalar scalar) {
            return switch (scalar) {
                case BOOLEAN, NULL -> "boolean";
                case CHARACTER -> "char";
                case INTEGER -> "int";
                case LONG -> "long";
                case REAL -> "float";
                case DOUBLE -> "double";
            };
        } else if (type instanceof Type.Buffer buffer) {
            return type(buffer.element()) + "[]";
        } else if (type instanceof Type.Handle handle) {
            return runtimeClass(handle.className());
        }
        return runtimeClass(type instanceof Type.ArrayOf || type instanceof Type.StreamOf ? "Array" : "Compound");
    }

    /** The name of each position's constant, by its text. */
    Map<String, String> positions() {
        return positions;
    }

    Set<Helper> helpers() {
        return helpers;
    }

    SortedSet<String> classes() {
        return classes;
    }

    SortedSet<String> functions() {
        return functions;
    }
}
