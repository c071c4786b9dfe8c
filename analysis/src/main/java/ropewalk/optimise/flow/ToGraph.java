package ropewalk.optimise.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Graph;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.if1.Operand.Edge;
import ropewalk.if1.Operand.Literal;
import ropewalk.source.Span;
import ropewalk.types.Type;
import ropewalk.types.Type.Scalar;

/** Writes one graph of IF1, numbering its nodes and the ports of those that are compound. */
final class ToGraph {
    private record Port(int node, int number) {}

    private final Map<Wire, Integer> boundary;
    private final Map<Wire, Port> made = new HashMap<>();
    private final List<Node> nodes = new ArrayList<>();
    private final NavigableMap<Integer, Operand> outputs = new TreeMap<>();

    private ToGraph(Map<Wire, Integer> boundary) {
        this.boundary = Map.copyOf(boundary);
    }

    static Graph function(Routine routine) {
        Map<Wire, Integer> ports = new HashMap<>();
        routine.parameters().forEach(parameter -> ports.put(parameter, ports.size() + 1));
        return of(routine.body(), ports).graph();
    }

    private static ToGraph of(Region region, Map<Wire, Integer> boundary) {
        ToGraph writer = new ToGraph(boundary);
        for (Task task : region.tasks()) {
            if (task instanceof Operation operation) {
                writer.simple(
                        operation,
                        operation.uses().stream().map(writer::operand).toList());
            } else if (task instanceof Choice choice) {
                writer.choice(choice);
            } else {
                writer.loop((Loop) task);
            }
        }
        region.outputs().forEach(output -> writer.outputs.put(writer.outputs.size() + 1, writer.operand(output)));
        return writer;
    }

    private Graph graph() {
        return new Graph(List.copyOf(nodes), Collections.unmodifiableNavigableMap(outputs));
    }

    private Operand operand(Use use) {
        return operand(use.wire(), use.type(), use.name());
    }

    private Operand operand(Wire wire, Type type, @Nullable String name) {
        if (wire.literal != null) {
            return new Literal(wire.literal.text(), type, name);
        }
        Port port = made.get(wire);
        return port != null
                ? new Edge(port.node(), port.number(), type, name)
                : new Edge(Edge.BOUNDARY, Objects.requireNonNull(boundary.get(wire)), type, name);
    }

    private void simple(Operation operation, List<Operand> operands) {
        NavigableMap<Integer, Operand> inputs = new TreeMap<>();
        operands.forEach(operand -> inputs.put(operation.ports().get(inputs.size()), operand));
        add(
                new Node.Simple(nodes.size() + 1, operation.opcode(), frozen(inputs), operation.span()),
                operation.results());
    }

    private void compound(Task task, CompoundKind kind, List<ToGraph> parts, List<Use> imports) {
        NavigableMap<Integer, Operand> inputs = new TreeMap<>();
        imports.forEach(use -> inputs.put(inputs.size() + 1, operand(use)));
        List<Graph> subgraphs = parts.stream().map(ToGraph::graph).toList();
        List<Integer> armOfTag = task instanceof Choice choice ? choice.armOfTag() : List.of();
        add(
                new Node.Compound(nodes.size() + 1, kind, subgraphs, armOfTag, frozen(inputs), task.span()),
                task.results());
    }

    private void add(Node node, List<Wire> results) {
        nodes.add(node);
        for (int i = 0; i < results.size(); i++) {
            made.put(results.get(i), new Port(node.label(), i + 1));
        }
    }

    private void choice(Choice choice) {
        Map<Wire, Integer> ports = new HashMap<>(Map.of(choice.payload(), 1));
        List<Use> imports = new ArrayList<>(List.of(choice.subject()));
        choice.imports().forEach((wire, use) -> {
            if (!wire.equals(choice.subject().wire()) || isReadInArms(wire, choice)) {
                imports.add(use);
                ports.put(wire, imports.size());
            }
        });
        List<ToGraph> parts = new ArrayList<>();
        boolean isSelect = choice.armOfTag().isEmpty();
        if (isSelect) {
            parts.add(new ToGraph(ports));
            parts.get(0).outputs.put(1, new Edge(Edge.BOUNDARY, 1, Scalar.INTEGER, null));
        }
        choice.regions().forEach(arm -> parts.add(of(arm, ports)));
        compound(choice, isSelect ? CompoundKind.SELECT : CompoundKind.TAG_CASE, parts, imports);
    }

    private static boolean isReadInArms(Wire wire, Choice choice) {
        List<Use> uses = new ArrayList<>();
        choice.visit(task -> uses.addAll(task.uses()));
        return uses.stream().filter(use -> use.wire().equals(wire)).count() > 1;
    }

    private void loop(Loop loop) {
        Map<Wire, Use> imports = loop.imports();
        Map<Wire, Integer> ports = new HashMap<>();
        imports.keySet().forEach(wire -> ports.put(wire, ports.size() + 1));
        compound(
                loop,
                loop.kind(),
                loop.isForall() ? forall(loop, ports) : sequential(loop, ports),
                List.copyOf(imports.values()));
    }

    private static List<ToGraph> forall(Loop loop, Map<Wire, Integer> inputs) {
        Map<Wire, Integer> ports = new HashMap<>(inputs);
        Map<Object, Integer> multiples = new HashMap<>();
        ToGraph generating = new ToGraph(inputs);
        for (Operation generator : loop.generators()) {
            generating.simple(
                    generator,
                    generator.uses().stream().map(generating::operand).toList());
            for (Wire wire : generator.results()) {
                Type type = wire.equals(generator.index())
                        ? Scalar.INTEGER
                        : element(generator.input(0).type());
                int port = ports.size() + 1;
                ports.put(wire, port);
                multiples.put(wire, port);
                generating.outputs.put(port, generating.operand(wire, new Type.Multiple(type), wire.name));
            }
        }
        ToGraph body = of(loop.body(), ports);
        for (Operation clause : loop.clauses()) {
            for (Use use : clause.uses()
                    .subList(clause.opcode().valuesPort() - 1, clause.uses().size())) {
                int port = inputs.size() + multiples.size() + 1;
                if (multiples.putIfAbsent(use.identity(), port) == null) {
                    body.outputs.put(port, body.operand(use));
                }
            }
        }
        return List.of(generating, body, returns(loop, inputs, multiples));
    }

    private static Type element(Type sequence) {
        return sequence instanceof Type.ArrayOf array ? array.element() : ((Type.StreamOf) sequence).element();
    }

    private static List<ToGraph> sequential(Loop loop, Map<Wire, Integer> inputs) {
        Map<Wire, Integer> ports = new HashMap<>(inputs);
        loop.carried().forEach(value -> ports.put(value.wire(), ports.size() + 1));
        ToGraph init = new ToGraph(inputs);
        ToGraph body = of(loop.body(), ports);
        Map<Wire, Integer> afterBody = new HashMap<>(inputs);
        for (Loop.Carried value : loop.carried()) {
            int port = Objects.requireNonNull(ports.get(value.wire()));
            Type type = value.initial().type();
            init.outputs.put(port, init.operand(value.initial().wire(), type, value.wire().name));
            body.outputs.put(port, body.operand(value.next()));
            afterBody.putIfAbsent(value.next().wire(), port);
        }
        boolean testsLast = loop.kind() == CompoundKind.LOOP_A;
        if (testsLast) {
            List<Use> tested = new ArrayList<>(loop.test().outputs());
            loop.test().visit(task -> tested.addAll(task.uses()));
            for (Use use : tested) {
                int port = inputs.size() + body.outputs.size() + 1;
                boolean inBody = body.made.containsKey(use.wire()) || ports.containsKey(use.wire());
                if (inBody && afterBody.putIfAbsent(use.wire(), port) == null) {
                    body.outputs.put(port, body.operand(use));
                }
            }
        }
        ToGraph test = of(loop.test(), testsLast ? afterBody : ports);
        return List.of(init, test, body, returns(loop, inputs, new HashMap<>(ports)));
    }

    private static ToGraph returns(Loop loop, Map<Wire, Integer> inputs, Map<Object, Integer> multiples) {
        ToGraph returns = new ToGraph(inputs);
        for (Operation clause : loop.clauses()) {
            List<Operand> operands = new ArrayList<>();
            for (Use use : clause.uses()) {
                if (operands.size() + 1 < clause.opcode().valuesPort()) {
                    operands.add(returns.operand(use));
                } else {
                    int port = Objects.requireNonNull(multiples.get(use.identity()));
                    Edge values = new Edge(Edge.BOUNDARY, port, new Type.Multiple(use.type()), use.name());
                    operands.add(clause.old ? returns.allButLast(values, clause.span()) : values);
                }
            }
            returns.simple(clause, operands);
            Type ofInputs = clause.opcode() == Opcode.A_GATHER
                    ? new Type.ArrayOf(clause.value().type())
                    : clause.value().type();
            Type type = Objects.requireNonNullElse(clause.builtType(), ofInputs);
            returns.outputs.put(returns.outputs.size() + 1, returns.operand(clause.result(), type, null));
        }
        return returns;
    }

    private Edge allButLast(Edge values, Span span) {
        nodes.add(
                new Node.Simple(nodes.size() + 1, Opcode.REST_VALUES, frozen(new TreeMap<>(Map.of(1, values))), span));
        return new Edge(nodes.size(), 1, values.type(), values.name());
    }

    private static NavigableMap<Integer, Operand> frozen(NavigableMap<Integer, Operand> inputs) {
        return Collections.unmodifiableNavigableMap(inputs);
    }
}
