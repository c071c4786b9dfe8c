package ropewalk.codegen.sisal.printer;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.if1.Library;
import ropewalk.if1.MessageGlobal;
import ropewalk.ir.Expr;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** A file that grows by whole functions, each after those that it calls. */
public final class SisalFile {
    private final Names functionNames = new Names();
    private final Map<String, String> usersFunctions = new HashMap<>();
    private final Set<Variable> resultsOfUsersCalls;
    private final TypeNames types;
    private final Set<Operation> inDoublePrecision;
    private final Set<MessageGlobal> messageGlobals = new HashSet<>();
    private final Map<Library, Type> libraryGlobals = new EnumMap<>(Library.class);
    private final List<String> forwards = new ArrayList<>();
    private final Map<String, String> helpers = new LinkedHashMap<>();
    private final List<String> functions = new ArrayList<>();

    /** A file for a program and for whatever is made from it. */
    public SisalFile(Program program) {
        types = new TypeNames(program.entry().span().source());
        resultsOfUsersCalls = program.all().stream()
                .flatMap(routine -> Trees.statements(routine.body()))
                .filter(Statement.Call.class::isInstance)
                .flatMap(call -> Trees.introduced(call).stream())
                .collect(Collectors.toSet());
        inDoublePrecision = program.all().stream()
                .flatMap(routine -> Stream.concat(
                        Trees.subexpressions(routine.body()),
                        routine.results().stream().flatMap(Trees::subexpressions)))
                .filter(part -> part instanceof Expr.Apply && part.type() == Type.Scalar.DOUBLE)
                .map(part -> ((Expr.Apply) part).operation())
                .collect(Collectors.toSet());
        Stream.of(Library.values()).forEach(function -> functionNames.fresh(function.title()));
        program.all().forEach(routine -> usersFunctions.put(routine.name(), functionName(routine.name())));
    }

    public static CompileError cannotExpress(Span span, String what) {
        return new CompileError(span, "SPMD SISAL cannot express " + what + "; use another target");
    }

    public TypeNames types() {
        return types;
    }

    /** Takes a name for a function. The prefix {@code sm_} is kept for globals and helpers. */
    public String functionName(String wanted) {
        String name = functionNames.fresh(wanted.replaceFirst("(?i)^sm_", "my_sm_"));
        return usersFunctions.containsKey(name) ? functionName(wanted) : name;
    }

    /** What the file calls a callee. A routine of the program may have had the name of a helper, or one that SISAL forbids. */
    String callee(Statement.Call call) {
        return resultsOfUsersCalls.containsAll(call.results()) ? nameOf(call.routine()) : call.routine();
    }

    private String nameOf(String routine) {
        return usersFunctions.getOrDefault(routine, routine);
    }

    /** Declares a global, and gives its name. */
    public String declare(MessageGlobal global) {
        messageGlobals.add(global);
        return global.title();
    }

    /** Declares a function of the library for a use in one type, and gives the type that it is declared with. */
    Type declare(Library function, Type use) {
        boolean wide = !function.isBitwise()
                && inDoublePrecision.contains(
                        function == Library.ETOTHE ? Primitive.EXP : Primitive.valueOf(function.name()));
        return libraryGlobals.computeIfAbsent(function, unused -> wide ? Type.Scalar.DOUBLE : use);
    }

    /** Adds a function that does not depend on the plan, unless it is there already, and gives its name. */
    public String helper(String name, Supplier<String> text) {
        if (!helpers.containsKey(name)) {
            String made = text.get();
            helpers.put(name, made);
        }
        return name;
    }

    String floorDivision() {
        return helper("sm_floor", () -> """
                % a / b, rounded down, for a positive b.
                function sm_floor(a, b: integer returns integer)
                  if a >= 0 then a / b else -((b - 1 - a) / b) end if
                end function
                """);
    }

    String lengthCheck() {
        return helper("sm_same_length", () -> """
                % Faults unless the two ranges of a dot are equally long.
                function sm_same_length(low1, high1, low2, high2: integer returns boolean)
                  if max(0, high1 - low1 + 1) = max(0, high2 - low2 + 1) then true else error[boolean] end if
                end function
                """);
    }

    /** Lets functions call a routine that comes after them. */
    public void announce(Routine routine) {
        forwards.add("forward " + header(routine, new Block(this, routine.span())) + "\n");
    }

    /** Adds a routine of the program, or one whose name came from {@link #functionName}. */
    public void add(Routine routine) {
        Block block = new Block(this, routine.span());
        String header = header(routine, block);
        add(String.join(" ", routine.comment()), header, block.giving(routine.body(), routine.results()));
    }

    public void add(String comment, String header, String body) {
        functions.add(Text.comment(comment) + header + "\n" + Text.indented(body) + "\nend function\n");
    }

    private String header(Routine routine, Block block) {
        List<Type.Field> parameters = routine.parameters().stream()
                .map(parameter -> new Type.Field(block.name(parameter), parameter.type()))
                .toList();
        List<Type> results = routine.results().stream().map(Expr::type).toList();
        return "function " + header(nameOf(routine.name()), parameters, results, routine.span());
    }

    private String header(String name, List<Type.Field> parameters, List<Type> results, Span span) {
        return header(
                name,
                parameters,
                results.stream().map(type -> types.of(type, span)).collect(Collectors.joining(", ")),
                span);
    }

    /** What follows {@code function} or {@code global}. Neighbours of one type share it. */
    public String header(String name, List<Type.Field> parameters, String results, Span span) {
        StringBuilder text = new StringBuilder(name + "(");
        for (int k = 0; k < parameters.size(); k++) {
            Type type = parameters.get(k).type();
            boolean last = k + 1 == parameters.size();
            text.append(parameters.get(k).name());
            text.append(
                    !last && parameters.get(k + 1).type().equals(type)
                            ? ", "
                            : ": " + types.of(type, span) + (last ? " " : "; "));
        }
        return text + "returns " + results + ")";
    }

    /** The whole file, under an opening comment. */
    public String text(String comment, Routine start) {
        String entry = nameOf(start.name());
        StringBuilder pragmas = new StringBuilder(entry.equalsIgnoreCase("main") ? "" : "%$entry=" + entry + "\n");
        StringBuilder globals = new StringBuilder();
        for (MessageGlobal global : MessageGlobal.all()) {
            if (messageGlobals.contains(global)) {
                pragmas.append("%$c=").append(global.title()).append('\n');
                globals.append(global(
                        global.title(), global.parameters(), global.signature().results()));
            }
        }
        libraryGlobals.forEach((function, type) -> {
            int arity = function.signatures().get(0).parameters().size();
            List<Type.Field> parameters = List.of(new Type.Field("x", type), new Type.Field("y", type));
            globals.append(global(function.title(), parameters.subList(0, arity), List.of(type)));
        });
        return Stream.of(
                        List.of(comment + pragmas + "define " + entry + "\n"),
                        List.of(types.declarations(), globals.toString(), String.join("", forwards)),
                        helpers.values(),
                        functions)
                .flatMap(Collection::stream)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    private String global(String name, List<Type.Field> parameters, List<Type> results) {
        return "global " + header(name, parameters, results, Span.NONE) + "\n";
    }
}
