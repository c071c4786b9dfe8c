package ropewalk.grade;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.launch.Job;
import ropewalk.nest.Nest;
import ropewalk.parsing.TomlText;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Reads an assignment from TOML, and holds it against its program. Each fault is a {@link CompileError}. */
public final class AssignmentFile {
    private static final String SUFFIX = ".assignment.toml";

    private AssignmentFile() {}

    public static boolean isNamedAsOne(Path file) {
        return file.toString().endsWith(SUFFIX);
    }

    public static Assignment read(Path file) {
        return read(source(file), name -> source(file.resolveSibling(name)));
    }

    /** The function finds a file of the program by the name that the assignment gives it. */
    public static Assignment read(Source source, Function<String, Source> programNamed) {
        try {
            return assignment(TomlText.parse(source, "assignment"), programNamed);
        } catch (IllegalArgumentException e) {
            throw error(source.name(), String.valueOf(e.getMessage()));
        }
    }

    private static Source source(Path file) {
        try {
            return Source.read(file);
        } catch (IOException e) {
            throw error(file.toString(), whyUnreadable(file, e));
        }
    }

    static String whyUnreadable(Path file, IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return "the file is not UTF-8 text; save it as UTF-8";
        } else if (cause instanceof AccessDeniedException) {
            return "there is no permission to read it";
        }
        return Files.isDirectory(file)
                ? "it is a folder"
                : Files.exists(file) ? "it cannot be read: " + cause.getMessage() : "there is no such file";
    }

    private static CompileError error(String file, String cause) {
        return new CompileError(Span.NONE, file + ": " + cause);
    }

    private static Assignment assignment(JsonNode root, Function<String, Source> programNamed) {
        TomlText.requireFormat(root, "assignment");
        TomlText.allowOnly(
                root, "format", "title", "task", "program", "entry", "ranks", "sequential", "sizes", "budget");
        List<String> program = texts(root, "program");
        require(!program.isEmpty(), "an assignment names its program, as in program = \"plate.sis\"");
        Budget budget = budget(table(root, "budget"));
        Settings settings = Settings.DEFAULT
                .withPlain(true)
                .withEntry(root.has("entry") ? text(root.get("entry"), "entry") : null)
                .withRanks((int) whole(root, "ranks", 2, Job.MAX_RANKS))
                .withParameters(sizes(table(root, "sizes")));
        Assignment assignment = new Assignment(
                root.has("title") ? text(root.get("title"), "title") : program.get(0),
                root.has("task") ? text(root.get("task"), "task").strip() : "",
                program,
                new Compilation(program.stream().map(programNamed).toList(), settings),
                Set.copyOf(texts(root, "sequential")),
                budget);
        checkSizes(assignment.compilation());
        checkNests(assignment);
        return assignment;
    }

    /** Traffic needs imbalance beside it, as a plan that leaves all the work to one rank sends nothing. */
    private static Budget budget(JsonNode table) {
        TomlText.allowOnly(table, "bytes", "messages", "imbalance", "memory");
        require(table.has("bytes") && table.has("imbalance"), "[budget] needs both bytes and imbalance");
        JsonNode imbalance = table.get("imbalance");
        require(
                imbalance.isNumber() && imbalance.doubleValue() >= 1 && Double.isFinite(imbalance.doubleValue()),
                "imbalance is a number from 1 up, such as 1.1 for a tenth over an even share, not " + imbalance);
        return new Budget(
                whole(table, "bytes", 0, Long.MAX_VALUE),
                limit(table, "messages"),
                imbalance.doubleValue(),
                limit(table, "memory"));
    }

    private static @Nullable Long limit(JsonNode table, String key) {
        return table.has(key) ? whole(table, key, 0, Long.MAX_VALUE) : null;
    }

    private static Map<String, Long> sizes(JsonNode table) {
        Map<String, Long> sizes = new HashMap<>();
        table.fieldNames()
                .forEachRemaining(name -> sizes.put(name, whole(table, name, Integer.MIN_VALUE, Integer.MAX_VALUE)));
        return sizes;
    }

    private static void checkSizes(Compilation compilation) {
        Set<String> given = compilation.settings().parameters().keySet();
        Set<String> inputs = compilation.sizes(Map.of(), 1).integerInputs().keySet();
        List<String> wanted = inputs.isEmpty() ? List.of("n") : List.copyOf(inputs);
        for (String name : given) {
            require(
                    wanted.stream().anyMatch(name::equalsIgnoreCase),
                    "[sizes] has " + name + ", and the program's sizes are " + String.join(", ", wanted));
        }
        for (String name : inputs) {
            require(
                    given.stream().filter(name::equalsIgnoreCase).count() == 1,
                    "[sizes] needs one value for " + name + ", as in " + name + " = 100");
        }
        require(
                !given.isEmpty() || compilation.sizes(Map.of(), 1).arrayInputs().isEmpty(),
                "[sizes] needs n, the size of the program's arrays, as in n = 100");
    }

    private static void checkNests(Assignment assignment) {
        List<String> ids =
                assignment.compilation().nests().stream().map(Nest::id).toList();
        for (String id : assignment.sequential()) {
            require(ids.contains(id), "sequential names " + id + ", and the program's nests are " + ids);
        }
        require(!assignment.asked().isEmpty(), "the program has no nest for a student to distribute");
    }

    private static long whole(JsonNode table, String key, long least, long most) {
        JsonNode value = table.path(key);
        require(table.has(key), key + " is missing");
        require(
                value.isIntegralNumber()
                        && value.canConvertToLong()
                        && value.longValue() >= least
                        && value.longValue() <= most,
                key + " is a whole number from " + least + (most == Long.MAX_VALUE ? " up" : " to " + most) + ", not "
                        + value);
        return value.longValue();
    }

    /** One text or a list of them. */
    private static List<String> texts(JsonNode table, String key) {
        JsonNode value = table.path(key);
        return value.isArray() || value.isMissingNode()
                ? value.valueStream().map(one -> text(one, key)).toList()
                : List.of(text(value, key));
    }

    private static String text(JsonNode value, String key) {
        require(value.isTextual(), key + " takes text in quotes, not " + value);
        return value.textValue();
    }

    private static JsonNode table(JsonNode root, String key) {
        require(!root.has(key) || root.get(key).isObject(), key + " is a table, under the line [" + key + "]");
        return root.path(key);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
