package ropewalk.if1;

import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.If1Module.Import;
import ropewalk.if1.Operand.Literal;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;
import ropewalk.types.TypeText;

/**
 * Joins the modules of a program. In the result every call is spelt as its function is, and the only imports are
 * {@link Library} functions, which may appear once for each precision, and the {@link MessageGlobal}s and C functions
 * that are called.
 */
public final class Linker {
    private final Map<String, If1Function> exported = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Import> library = new ArrayList<>();
    private final List<Diagnostic> errors = new ArrayList<>();

    private Linker() {}

    public static If1Module link(List<If1Module> modules) {
        return new Linker().linked(modules);
    }

    private If1Module linked(List<If1Module> modules) {
        modules.forEach(module ->
                module.functions().stream().filter(If1Function::exported).forEach(this::export));
        List<Map<String, String>> names =
                modules.stream().map(this::resolveImports).toList();
        List<If1Function> functions = new ArrayList<>();
        String entry = null;
        for (int i = 0; i < modules.size(); i++) {
            If1Module module = modules.get(i);
            Map<String, String> linkedNames = names.get(i);
            module.functions().forEach(function -> linkedNames.put(function.name(), nameApart(function, modules)));
            module.functions().forEach(function -> functions.add(renamed(function, linkedNames)));
            entry = entry(entry, module, linkedNames);
        }
        if (!errors.isEmpty()) {
            throw new CompileError(errors);
        }
        return new If1Module(List.copyOf(functions), List.copyOf(library), entry);
    }

    private void export(If1Function function) {
        If1Function earlier = exported.putIfAbsent(function.name(), function);
        taken.add(function.name());
        if (earlier != null) {
            error(
                    function.span(),
                    function.name() + " is also defined at " + earlier.span().position());
        }
    }

    /** Finds the definitions of a module's imports, and returns their names in the linked program. */
    private Map<String, String> resolveImports(If1Module module) {
        Map<String, String> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Set<String> called = calledIn(module);
        for (Import imported : module.imports()) {
            String name = imported.name();
            If1Function definition = module.function(name).orElse(exported.get(name));
            if (definition != null) {
                names.put(name, definition.name());
                if (!equivalent(imported.signature(), definition.signature())) {
                    error(
                            imported.span(),
                            name + " is declared as " + TypeText.of(imported.signature()) + ", but defined at "
                                    + definition.span().position() + " as " + TypeText.of(definition.signature()));
                }
            } else if (Library.find(name, imported.signature()).isPresent()) {
                names.put(name, supplied(Library.named(name).orElseThrow().title(), imported));
            } else if (called.contains(name)
                    && MessageGlobal.find(name, imported.signature()).isPresent()) {
                names.put(name, supplied(MessageGlobal.named(name).orElseThrow().title(), imported));
            } else if (called.contains(name)
                    && imported.foreign()
                    && MessageGlobal.named(name).isEmpty()) {
                names.put(name, fromC(imported));
            } else if (called.contains(name)) {
                error(imported.span(), whyMissing(imported));
            }
        }
        return names;
    }

    private String supplied(String title, Import imported) {
        taken.add(title);
        if (library.stream()
                .noneMatch(
                        known -> known.name().equals(title) && known.signature().equals(imported.signature()))) {
            library.add(new Import(title, imported.signature(), false, imported.span()));
        }
        return title;
    }

    private String fromC(Import imported) {
        Optional<Import> earlier = library.stream()
                .filter(known -> known.name().equalsIgnoreCase(imported.name()))
                .findFirst();
        if (earlier.isEmpty()) {
            taken.add(imported.name());
            library.add(imported);
        } else if (!equivalent(imported.signature(), earlier.get().signature())) {
            error(
                    imported.span(),
                    imported.name() + " is declared differently at "
                            + earlier.get().span().position());
        }
        return earlier.orElse(imported).name();
    }

    private static String whyMissing(Import imported) {
        Optional<MessageGlobal> global = MessageGlobal.named(imported.name());
        if (global.isPresent()) {
            return global.get().title() + " must be declared as "
                    + TypeText.of(global.get().signature());
        }
        return Library.named(imported.name())
                .map(function -> "the library's " + function.title() + " must be declared as "
                        + function.signatures().stream().map(TypeText::of).collect(Collectors.joining(" or ")))
                .orElse(imported.name() + " is declared global, but none of the files has it in its define list");
    }

    private static Set<String> calledIn(If1Module module) {
        Set<String> called = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        module.functions().forEach(function -> called.addAll(function.body().callees()));
        return called;
    }

    /** A private function whose name is in use gets a number that no function of any module has. */
    private String nameApart(If1Function function, List<If1Module> modules) {
        if (function.exported() || taken.add(function.name())) {
            return function.name();
        }
        for (int number = 2; ; number++) {
            String name = function.name() + "_" + number;
            if (modules.stream().allMatch(module -> module.function(name).isEmpty()) && taken.add(name)) {
                return name;
            }
        }
    }

    private @Nullable String entry(@Nullable String earlier, If1Module module, Map<String, String> names) {
        String pragma = module.entryPragma();
        if (pragma == null) {
            return earlier;
        }
        String entry = names.getOrDefault(pragma, pragma);
        if (earlier != null && !earlier.equalsIgnoreCase(entry)) {
            error(
                    module.function(pragma).map(If1Function::span).orElse(Span.NONE),
                    "the files name two entries, " + earlier + " and " + pragma);
        }
        return entry;
    }

    private static If1Function renamed(If1Function function, Map<String, String> names) {
        return new If1Function(
                names.getOrDefault(function.name(), function.name()),
                function.signature(),
                function.parameterNames(),
                function.exported(),
                renamed(function.body(), names),
                function.span());
    }

    private static Graph renamed(Graph graph, Map<String, String> names) {
        return new Graph(
                graph.nodes().stream().map(node -> renamed(node, names)).toList(), graph.outputs());
    }

    private static Node renamed(Node node, Map<String, String> names) {
        if (node instanceof Node.Compound compound) {
            List<Graph> subgraphs = compound.subgraphs().stream()
                    .map(subgraph -> renamed(subgraph, names))
                    .toList();
            return new Node.Compound(
                    node.label(), compound.kind(), subgraphs, compound.armOfTag(), node.inputs(), node.span());
        }
        if (((Node.Simple) node).opcode() != Opcode.CALL) {
            return node;
        }
        Literal callee = (Literal) node.input(1);
        SortedMap<Integer, Operand> inputs = new TreeMap<>(node.inputs());
        inputs.put(1, new Literal(names.getOrDefault(callee.text(), callee.text()), callee.type(), callee.name()));
        return new Node.Simple(node.label(), Opcode.CALL, Collections.unmodifiableSortedMap(inputs), node.span());
    }

    private void error(Span span, String message) {
        errors.add(Diagnostic.error(span, message));
    }
}
