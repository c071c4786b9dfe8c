package ropewalk.if1;

import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import ropewalk.if1.Operand.Edge;
import ropewalk.if1.Operand.Literal;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;
import ropewalk.types.Type.Scalar;
import ropewalk.types.TypeText;

/** Checks the structure and the types of a module, so that later stages need not. */
public final class If1Validator {
    /**
     * What a port offers.
     *
     * @param empty whether it is known to be an empty array, as the start of a catenate reduction must be
     */
    private record Port(Type type, boolean empty) {
        Port(Type type) {
            this(type, false);
        }

        Port multiple() {
            return new Port(new Type.Multiple(type));
        }
    }

    private enum Role {
        PLAIN,
        GENERATOR,
        RETURNS;

        static Role of(Node node) {
            if (node instanceof Node.Simple simple && simple.opcode().generates()) {
                return GENERATOR;
            }
            return node instanceof Node.Simple simple && simple.opcode().collects() ? RETURNS : PLAIN;
        }

        String title() {
            return switch (this) {
                case PLAIN -> "graph that computes values";
                case GENERATOR -> "generator graph";
                case RETURNS -> "returns graph";
            };
        }
    }

    private final If1Module module;
    private final Map<Operand, Span> places;

    private If1Validator(If1Module module, Map<Operand, Span> places) {
        this.module = module;
        this.places = places;
    }

    /** Throws a {@link CompileError} for the first defect, at its node. */
    public static void validate(If1Module module) {
        validate(module, Map.of());
    }

    /** As {@link #validate(If1Module)}, but blames an operand where {@code places} says that it was written. */
    public static void validate(If1Module module, Map<Operand, Span> places) {
        If1Validator validator = new If1Validator(module, places);
        TreeSet<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (If1Function function : module.functions()) {
            require(names.add(function.name()), function.span(), function.name() + " is defined twice");
            validator.function(function);
        }
    }

    private void function(If1Function function) {
        Type.Signature signature = function.signature();
        Span span = function.span();
        require(!signature.results().isEmpty(), span, function.name() + " has no result");
        require(
                function.parameterNames().size() == signature.parameters().size(),
                span,
                function.name() + " does not have one name for each parameter");
        var parameters = numbered(signature.parameters().stream().map(Port::new).toList());
        graph(function.body(), Role.PLAIN, parameters, span);
        gives(function.body(), signature.results(), function.name(), span);
    }

    /** Checks a graph whose boundary offers {@code boundary}, and returns what it gives. */
    private SortedMap<Integer, Port> graph(Graph graph, Role role, Map<Integer, Port> boundary, Span owner) {
        Map<Integer, Map<Integer, Port>> offered = new HashMap<>(Map.of(Edge.BOUNDARY, boundary));
        Map<Integer, Type> declared = graph.resultTypes();
        int previous = Edge.BOUNDARY;
        for (Node node : graph.nodes()) {
            require(node.label() > previous, node.span(), "node " + node.label() + " is out of order");
            previous = node.label();
            require(Role.of(node) == role, node.span(), node.title() + " cannot be in a " + role.title());
            SortedMap<Integer, Port> inputs = arriving(node.inputs(), offered, node.span());
            List<Port> results;
            if (node instanceof Node.Simple simple) {
                boolean empty = simple.opcode() == Opcode.A_BUILD && inputs.size() == 1;
                boolean emptyStart = inputs.containsKey(2) && inputs.get(2).empty();
                results = new NodeTypes(new NodeInputs(simple, places), declared.get(node.label()), module)
                        .results(emptyStart).stream()
                                .map(type -> new Port(type, empty))
                                .toList();
            } else {
                results = compound((Node.Compound) node, inputs);
            }
            offered.put(node.label(), numbered(results));
        }
        if (role == Role.RETURNS) {
            clauses(graph);
        }
        SortedMap<Integer, Port> outputs = arriving(graph.outputs(), offered, owner);
        graph.outputs().forEach((port, operand) -> {
            Span place = places.getOrDefault(operand, owner);
            require(
                    role == Role.PLAIN || comesFromNode(operand),
                    place,
                    "a " + role.title() + " gives only its nodes' results");
            require(
                    role == Role.GENERATOR || NodeInputs.isValue(operand.type()),
                    place,
                    "output " + port + " cannot be a " + TypeText.of(operand.type()));
        });
        return outputs;
    }

    /** The clauses of a loop run side by side, so only a RestValues may feed one, and only with values to drop. */
    private static void clauses(Graph returns) {
        for (Node node : returns.nodes()) {
            Opcode opcode = ((Node.Simple) node).opcode();
            boolean old = opcode != Opcode.REST_VALUES && comesFromNode(node.input(opcode.valuesPort()));
            node.inputs()
                    .forEach((port, operand) -> require(
                            !comesFromNode(operand) || (old && port >= opcode.valuesPort()),
                            node.span(),
                            "input " + port + " of " + node.title() + " must come from the boundary"));
        }
    }

    private static boolean comesFromNode(Operand operand) {
        return operand instanceof Edge edge && edge.node() != Edge.BOUNDARY;
    }

    private SortedMap<Integer, Port> arriving(
            SortedMap<Integer, Operand> operands, Map<Integer, Map<Integer, Port>> offered, Span owner) {
        SortedMap<Integer, Port> ports = new TreeMap<>();
        operands.forEach((port, operand) -> {
            Span place = places.getOrDefault(operand, owner);
            require(port >= 1, place, "ports count from 1");
            ports.put(port, operand instanceof Edge edge ? edge(edge, offered, place) : literal(operand, place));
        });
        return ports;
    }

    private static Port edge(Edge edge, Map<Integer, Map<Integer, Port>> offered, Span place) {
        Port source = offered.getOrDefault(edge.node(), Map.of()).get(edge.port());
        if (source != null && equivalent(source.type(), edge.type())) {
            return source;
        }
        String origin = "port " + edge.port() + " of "
                + (edge.node() == Edge.BOUNDARY ? "the boundary" : "node " + edge.node());
        throw new CompileError(
                place,
                source == null
                        ? "the edge comes from " + origin + ", which gives nothing"
                        : "the edge carries " + TypeText.of(edge.type()) + ", but " + origin + " gives "
                                + TypeText.of(source.type()));
    }

    private static Port literal(Operand operand, Span place) {
        Literal literal = (Literal) operand;
        Type type = literal.type();
        if (!(type instanceof Type.Signature) && !(NodeInputs.isValue(type) && Literals.isValid(literal))) {
            throw new CompileError(place, literal.text() + " is not a literal of type " + TypeText.of(type));
        }
        return new Port(type);
    }

    private List<Port> compound(Node.Compound node, SortedMap<Integer, Port> inputs) {
        NodeInputs operands = new NodeInputs(node, places);
        operands.atLeast(0);
        inputs.keySet().forEach(operands::value);
        return switch (node.kind()) {
            case FORALL -> forall(node, inputs);
            case SELECT -> select(node, inputs);
            case TAG_CASE -> tagCase(node, operands, inputs);
            case LOOP_A, LOOP_B -> loop(node, inputs);
        };
    }

    private List<Port> forall(Node.Compound node, Map<Integer, Port> inputs) {
        List<Graph> parts = subgraphs(node, "generator", "body", "returns");
        require(!parts.get(0).nodes().isEmpty(), node.span(), "the Forall's generator graph is empty");
        Map<Integer, Port> inBody = new HashMap<>(inputs);
        Map<Integer, Port> inReturns = new HashMap<>(inputs);
        graph(parts.get(0), Role.GENERATOR, inputs, node.span()).forEach((port, values) -> {
            define(inReturns, port, values, parts.get(0), node);
            inBody.put(port, new Port(((Type.Multiple) values.type()).element()));
        });
        graph(parts.get(1), Role.PLAIN, inBody, node.span())
                .forEach((port, value) -> define(inReturns, port, value.multiple(), parts.get(1), node));
        return results(graph(parts.get(2), Role.RETURNS, inReturns, node.span()), node);
    }

    private List<Port> loop(Node.Compound node, Map<Integer, Port> inputs) {
        List<Graph> parts = subgraphs(node, "init", "test", "body", "returns");
        Graph body = parts.get(2);
        Map<Integer, Port> inBody = new HashMap<>(inputs);
        Map<Integer, Port> inReturns = new HashMap<>(inputs);
        SortedMap<Integer, Port> carried = graph(parts.get(0), Role.PLAIN, inputs, node.span());
        carried.forEach((port, value) -> {
            define(inBody, port, new Port(value.type()), parts.get(0), node);
            inReturns.put(port, value.multiple());
        });
        Map<Integer, Port> afterBody = new HashMap<>(inBody);
        graph(body, Role.PLAIN, inBody, node.span()).forEach((port, value) -> {
            if (!carried.containsKey(port)) {
                define(afterBody, port, new Port(value.type()), body, node);
            }
        });
        carried.forEach((port, value) -> gives(body, port, value.type(), "the loop's body", node.span()));
        graph(parts.get(1), Role.PLAIN, node.kind() == CompoundKind.LOOP_A ? afterBody : inBody, node.span());
        gives(parts.get(1), List.of(Scalar.BOOLEAN), "the loop's test", node.span());
        return results(graph(parts.get(3), Role.RETURNS, inReturns, node.span()), node);
    }

    private List<Port> select(Node.Compound node, Map<Integer, Port> inputs) {
        List<Graph> parts = subgraphs(node, "selector", "else", "then");
        graph(parts.get(0), Role.PLAIN, inputs, node.span());
        gives(parts.get(0), List.of(Scalar.INTEGER), "the selector", node.span());
        return arms(node, parts.subList(1, 3), List.of(inputs, inputs));
    }

    private List<Port> tagCase(Node.Compound node, NodeInputs operands, Map<Integer, Port> inputs) {
        List<Type.Field> tags = operands.of(1, Type.UnionOf.class, "a union").tags();
        List<Integer> armOfTag = node.armOfTag();
        int count = node.subgraphs().size();
        require(
                armOfTag.size() == tags.size() && armOfTag.stream().allMatch(arm -> arm >= 0 && arm < count),
                node.span(),
                "the TagCase must list one of its subgraphs for each of the " + tags.size() + " tags");
        List<Map<Integer, Port>> boundaries = new ArrayList<>();
        for (int arm = 0; arm < count; arm++) {
            List<Type> payloads = new ArrayList<>();
            for (int tag = 0; tag < tags.size(); tag++) {
                if (armOfTag.get(tag) == arm) {
                    payloads.add(tags.get(tag).type());
                }
            }
            Map<Integer, Port> boundary = new HashMap<>(inputs);
            boundary.remove(1);
            if (!payloads.isEmpty() && payloads.stream().allMatch(type -> equivalent(type, payloads.get(0)))) {
                boundary.put(1, new Port(payloads.get(0)));
            }
            boundaries.add(boundary);
        }
        return arms(node, node.subgraphs(), boundaries);
    }

    private List<Port> arms(Node.Compound node, List<Graph> arms, List<Map<Integer, Port>> boundaries) {
        List<Port> results = results(graph(arms.get(0), Role.PLAIN, boundaries.get(0), node.span()), node);
        for (int arm = 1; arm < arms.size(); arm++) {
            graph(arms.get(arm), Role.PLAIN, boundaries.get(arm), node.span());
            gives(arms.get(arm), results.stream().map(Port::type).toList(), "every arm", node.span());
        }
        return results;
    }

    private static List<Graph> subgraphs(Node.Compound node, String... roles) {
        require(
                node.subgraphs().size() == roles.length,
                node.span(),
                "a " + node.title() + " has " + roles.length + " subgraphs (" + String.join(", ", roles) + "), not "
                        + node.subgraphs().size());
        return node.subgraphs();
    }

    private static List<Port> results(SortedMap<Integer, Port> outputs, Node node) {
        for (int port = 1; port <= outputs.size(); port++) {
            require(outputs.containsKey(port), node.span(), "the " + node.title() + " lacks result " + port);
        }
        return outputs.values().stream().map(port -> new Port(port.type())).toList();
    }

    private void define(Map<Integer, Port> ports, int port, Port value, Graph giver, Node owner) {
        require(
                ports.put(port, value) == null,
                places.getOrDefault(giver.outputs().get(port), owner.span()),
                "port " + port + " of the " + owner.title() + " is already in use");
    }

    private void gives(Graph graph, List<Type> types, String giver, Span owner) {
        for (int port = 1; port <= types.size(); port++) {
            gives(graph, port, types.get(port - 1), giver, owner);
        }
        graph.outputs()
                .forEach((port, operand) -> require(
                        port <= types.size(),
                        places.getOrDefault(operand, owner),
                        "there is no result " + port + " in " + giver));
    }

    private void gives(Graph graph, int port, Type type, String giver, Span owner) {
        Operand output = graph.outputs().get(port);
        if (output == null || !equivalent(output.type(), type)) {
            throw new CompileError(
                    output == null ? owner : places.getOrDefault(output, owner),
                    giver + " must give " + TypeText.of(type) + " on port " + port
                            + (output == null ? "" : ", not " + TypeText.of(output.type())));
        }
    }

    private static Map<Integer, Port> numbered(List<Port> ports) {
        Map<Integer, Port> byNumber = new HashMap<>();
        ports.forEach(port -> byNumber.put(byNumber.size() + 1, port));
        return byNumber;
    }

    private static void require(boolean condition, Span span, String complaint) {
        if (!condition) {
            throw new CompileError(span, complaint);
        }
    }
}
