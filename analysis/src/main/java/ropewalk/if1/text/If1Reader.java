package ropewalk.if1.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.If1Validator;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.if1.Operand.Edge;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Reads IF1 as OSC's front end writes it. */
public final class If1Reader {
    /** Later stages recurse over graphs and types, and must not run out of stack. */
    static final int DEEPEST_NESTING = 200;

    private static final Pattern FUNCTION_NAME = Pattern.compile("[A-Za-z][\\w.]*");
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final TypeLines types = new TypeLines();
    private final Deque<Line> lines = new ArrayDeque<>();
    private final IdentityHashMap<Operand, Span> places = new IdentityHashMap<>();
    private final Set<String> foreign = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable String entry;

    private If1Reader() {}

    /** Returns a module that {@link If1Validator} accepts, or throws a {@link CompileError} at the faulty line. */
    public static If1Module read(Source source) {
        If1Reader reader = new If1Reader();
        for (int number = 1; number <= source.lineCount(); number++) {
            reader.sort(source.line(number));
        }
        If1Module module = reader.module();
        if (module.functions().isEmpty()) {
            throw new CompileError(source.line(1), "the file defines no function");
        }
        If1Validator.validate(module, reader.places);
        return module;
    }

    /** Sets comments and types aside, since a type may be defined after its use. */
    private void sort(Span span) {
        String text = span.text()
                .substring(span.text().startsWith(BYTE_ORDER_MARK) ? 1 : 0)
                .strip();
        if (text.startsWith("CE$")) {
            entry = entry == null ? text.substring(3).strip() : entry;
        } else if (text.startsWith("CC$") || text.startsWith("CF$")) {
            foreign.add(text.substring(3).strip());
        } else if (text.startsWith("T")) {
            types.add(Line.parse(span, text));
        } else if (!text.isEmpty() && !text.startsWith("C")) {
            lines.add(Line.parse(span, text));
        }
    }

    private If1Module module() {
        List<If1Function> functions = new ArrayList<>();
        List<If1Module.Import> imports = new ArrayList<>();
        while (!lines.isEmpty()) {
            Line line = lines.remove();
            if ("XGI".indexOf(line.kind()) < 0) {
                throw line.error(line.kind() == '}' ? "no compound node is open" : "this line is outside any function");
            }
            String name = line.shaped("type \"name\"").text();
            if (!FUNCTION_NAME.matcher(name).matches()) {
                throw line.error("\"" + name + "\" cannot be the name of a function");
            }
            if (!(types.type(line.number(0), line) instanceof Type.Signature signature)) {
                throw line.error("type " + line.number(0) + " is not the type of a function");
            }
            if (line.kind() == 'I') {
                imports.add(new If1Module.Import(name, signature, foreign.contains(name), line.span()));
            } else {
                Graph body = graph(0);
                List<String> parameters =
                        parameterNames(body, signature.parameters().size());
                functions.add(new If1Function(name, signature, parameters, line.kind() == 'X', body, line.span()));
            }
        }
        types.checkRecursion();
        return new If1Module(List.copyOf(functions), List.copyOf(imports), entry);
    }

    private Graph graph(int depth) {
        GraphDraft draft = new GraphDraft();
        while (nextIsOneOf("NEL{")) {
            Line line = lines.remove();
            switch (line.kind()) {
                case 'N' -> draft.add(simple(line.shaped("label code")));
                case '{' -> draft.add(compound(line.shaped("label code"), depth + 1));
                case 'E' -> {
                    Type type =
                            types.type(line.shaped("node port node port type").number(4), line);
                    Edge edge = new Edge(line.number(0), line.number(1), type, line.name());
                    draft.connect(line.number(2), line.number(3), edge, line.span());
                }
                default -> {
                    Type type =
                            types.type(line.shaped("node port type \"text\"").number(2), line);
                    Operand literal = new Operand.Literal(line.text(), type, line.name());
                    draft.connect(line.number(0), line.number(1), literal, line.span());
                }
            }
        }
        return draft.finish(places);
    }

    private static Node simple(Line line) {
        Opcode opcode = Opcode.withCode(line.number(1))
                .orElseThrow(() -> line.error("there is no simple node with code " + line.number(1)));
        return new Node.Simple(line.number(0), opcode, Collections.emptySortedMap(), line.span());
    }

    private Node compound(Line open, int depth) {
        CompoundKind kind = Arrays.stream(CompoundKind.values())
                .filter(candidate -> candidate.code() == open.number(1))
                .findFirst()
                .orElseThrow(() -> open.error("there is no compound node with code " + open.number(1)));
        if (depth > DEEPEST_NESTING) {
            throw open.error("compound nodes are nested more than " + DEEPEST_NESTING + " deep");
        }
        List<Graph> subgraphs = new ArrayList<>();
        while (nextIsOneOf("G") && lines.element().quoted() == null) {
            lines.remove().shaped("type");
            subgraphs.add(graph(depth));
        }
        if (nextIsOneOf("NEL{")) {
            throw lines.element().error("a G line must start the subgraph");
        }
        if (!nextIsOneOf("}")) {
            throw open.error("this compound node is never closed");
        }
        Line close = lines.remove();
        List<Integer> listed = associations(open, close, subgraphs.size());
        if (kind == CompoundKind.TAG_CASE) {
            return new Node.Compound(
                    open.number(0), kind, List.copyOf(subgraphs), listed, Collections.emptySortedMap(), open.span());
        }
        if (listed.size() != subgraphs.size() || Set.copyOf(listed).size() != listed.size()) {
            throw close.error("the list must name each of the " + subgraphs.size() + " subgraphs once");
        }
        List<Graph> inRoleOrder = listed.stream().map(subgraphs::get).toList();
        return new Node.Compound(
                open.number(0), kind, inRoleOrder, List.of(), Collections.emptySortedMap(), open.span());
    }

    private static List<Integer> associations(Line open, Line close, int subgraphs) {
        if (close.number(0) != open.number(0) || close.number(1) != open.number(1)) {
            throw close.error("the label and the code must be those of line "
                    + open.span().line());
        }
        int count = close.number(2);
        List<Integer> listed =
                List.copyOf(close.numbers().subList(3, close.numbers().size()));
        if (listed.size() != count) {
            throw close.error("the list should have " + count + " entries, but has " + listed.size());
        }
        for (int index : listed) {
            if (index >= subgraphs) {
                throw close.error("there is no subgraph " + index + ": the node has " + subgraphs + ", counted from 0");
            }
        }
        return listed;
    }

    private boolean nextIsOneOf(String kinds) {
        return !lines.isEmpty() && kinds.indexOf(lines.element().kind()) >= 0;
    }

    /** IF1 does not declare parameters' names, so each takes that of an edge that leaves its port. */
    private static List<String> parameterNames(Graph body, int count) {
        List<Operand> operands = Stream.concat(
                        body.nodes().stream().flatMap(node -> node.inputs().values().stream()),
                        body.outputs().values().stream())
                .toList();
        Set<String> used = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        List<String> names = new ArrayList<>();
        while (names.size() < count) {
            int port = names.size() + 1;
            Stream<String> onEdges = operands.stream()
                    .filter(operand ->
                            operand instanceof Edge edge && edge.node() == Edge.BOUNDARY && edge.port() == port)
                    .flatMap(operand -> Stream.ofNullable(operand.name()));
            Stream<String> invented = IntStream.iterate(port, n -> n + 1).mapToObj(n -> "argument" + n);
            String name = Stream.concat(onEdges, invented)
                    .filter(candidate -> !used.contains(candidate))
                    .findFirst()
                    .orElseThrow();
            used.add(name);
            names.add(name);
        }
        return List.copyOf(names);
    }
}
