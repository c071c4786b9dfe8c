package ropewalk.optimise.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Graph;
import ropewalk.if1.Literals;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.if1.Operand.Edge;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Adds the nodes of one graph to a region. What runs just once, an init or a selector graph, joins that region too. */
final class FromGraph {
    private final Region region;
    private final Graph graph;
    private final Map<Integer, Use> boundary;
    private final Map<Integer, List<Wire>> results = new HashMap<>();

    private FromGraph(Region region, Graph graph, Map<Integer, Use> boundary) {
        this.region = region;
        this.graph = graph;
        this.boundary = boundary;
    }

    /** Makes the graph's nodes and outputs those of the region. */
    static void fill(Region region, Graph graph, Map<Integer, Use> boundary, Span owner) {
        region.outputs().addAll(add(region, graph, boundary, owner).values());
    }

    /** Adds a graph that computes values, and returns its outputs in port order. */
    private static Map<Integer, Use> add(Region region, Graph graph, Map<Integer, Use> boundary, Span owner) {
        FromGraph reader = new FromGraph(region, graph, boundary);
        Map<Integer, Type> types = graph.resultTypes();
        return reader.read(owner, (node, inputs) -> reader.task(node, inputs, types.get(node.label())));
    }

    private Map<Integer, Use> read(Span owner, BiFunction<Node, Map<Integer, Use>, List<Wire>> meaning) {
        for (Node node : graph.nodes()) {
            boolean testsError = node instanceof Node.Simple simple && simple.opcode() == Opcode.IS_ERROR;
            Map<Integer, Use> inputs = uses(testsError ? node.inputs().tailMap(2) : node.inputs(), node.span());
            results.put(node.label(), meaning.apply(node, inputs));
        }
        return uses(graph.outputs(), owner);
    }

    private Map<Integer, Use> uses(Map<Integer, Operand> operands, Span span) {
        Map<Integer, Use> uses = new TreeMap<>();
        operands.forEach((port, operand) -> uses.put(port, use(operand, span)));
        return uses;
    }

    private Use use(Operand operand, Span span) {
        if (Literals.isError(operand)) {
            // As a task of its own the fault stays where it is, whatever happens to the value.
            Operation fault = Operation.of(Opcode.NO_OP, span, Use.of((Operand.Literal) operand));
            region.tasks().add(fault);
            return new Use(fault.result(), operand.type(), operand.name());
        }
        if (!(operand instanceof Edge edge)) {
            return Use.of((Operand.Literal) operand);
        }
        Type type = edge.type() instanceof Type.Multiple multiple ? multiple.element() : edge.type();
        if (edge.node() != Edge.BOUNDARY) {
            return new Use(Objects.requireNonNull(results.get(edge.node())).get(edge.port() - 1), type, edge.name());
        }
        Use outer = Objects.requireNonNull(boundary.get(edge.port()));
        return new Use(outer.wire(), type, edge.name() != null ? edge.name() : outer.name());
    }

    private List<Wire> task(Node node, Map<Integer, Use> inputs, @Nullable Type resultType) {
        if (node instanceof Node.Compound compound) {
            return switch (compound.kind()) {
                case SELECT, TAG_CASE -> choice(compound, inputs);
                case FORALL -> forall(compound, inputs);
                case LOOP_A, LOOP_B -> sequential(compound, inputs);
            };
        }
        Opcode opcode = ((Node.Simple) node).opcode();
        if (opcode == Opcode.IS_ERROR) {
            return List.of(Use.of(Literals.of(false)).wire());
        }
        if (opcode == Opcode.NO_OP) {
            return inputs.values().stream().map(Use::wire).toList();
        }
        Task task = operation(node, inputs, opcode == Opcode.A_BUILD || opcode == Opcode.R_BUILD ? resultType : null);
        region.tasks().add(task);
        return task.results();
    }

    private static Operation operation(Node node, Map<Integer, Use> inputs, @Nullable Type builtType) {
        Opcode opcode = ((Node.Simple) node).opcode();
        return new Operation(
                opcode, List.copyOf(inputs.keySet()), List.copyOf(inputs.values()), builtType, node.span());
    }

    private List<Wire> choice(Node.Compound node, Map<Integer, Use> inputs) {
        boolean isSelect = node.kind() == CompoundKind.SELECT;
        List<Integer> reachable = isSelect
                ? List.of(1, 2)
                : node.armOfTag().stream().distinct().sorted().toList();
        Use subject = Objects.requireNonNull((isSelect ? part(region, node, 0, inputs) : inputs).get(1));
        Choice choice = new Choice(
                subject, node.armOfTag().stream().map(reachable::indexOf).toList(), node.span());
        if (!isSelect) {
            inputs.put(1, new Use(choice.payload(), subject.type(), null));
        }
        for (int index : reachable) {
            Region arm = new Region();
            fill(arm, node.subgraphs().get(index), inputs, node.span());
            choice.regions().add(arm);
        }
        choice.regions().get(0).outputs().forEach(output -> choice.results().add(new Wire()));
        region.tasks().add(choice);
        return choice.results();
    }

    private List<Wire> forall(Node.Compound node, Map<Integer, Use> ports) {
        Loop loop = new Loop(node.kind(), node.span());
        Map<Integer, Use> generated = new FromGraph(region, node.subgraphs().get(0), ports)
                .read(node.span(), (source, inputs) -> {
                    Operation generator = operation(source, inputs, null);
                    loop.generators().add(generator);
                    return generator.results();
                });
        generated.values().forEach(use -> use.wire().name = use.name());
        ports.putAll(generated);
        ports.putAll(part(loop.body(), node, 1, ports));
        return returns(loop, node.subgraphs().get(2), ports);
    }

    private List<Wire> sequential(Node.Compound node, Map<Integer, Use> ports) {
        Loop loop = new Loop(node.kind(), node.span());
        Map<Integer, Use> initial = part(region, node, 0, ports);
        initial.forEach((port, value) -> {
            Wire carried = new Wire();
            carried.name = value.name();
            ports.put(port, new Use(carried, value.type(), null));
        });
        Map<Integer, Use> next = part(loop.body(), node, 2, ports);
        initial.forEach((port, value) -> loop.carried()
                .add(new Loop.Carried(
                        Objects.requireNonNull(ports.get(port)).wire(),
                        value,
                        Objects.requireNonNull(next.get(port)))));
        Map<Integer, Use> inTest = new HashMap<>(ports);
        if (node.kind() == CompoundKind.LOOP_A) {
            inTest.putAll(next);
        }
        fill(loop.test(), node.subgraphs().get(1), inTest, node.span());
        return returns(loop, node.subgraphs().get(3), ports);
    }

    private List<Wire> returns(Loop loop, Graph returns, Map<Integer, Use> ports) {
        List<Integer> restLabels = new ArrayList<>();
        Map<Integer, Type> types = returns.resultTypes();
        Map<Integer, Use> outputs = new FromGraph(region, returns, ports).read(loop.span(), (source, inputs) -> {
            Operation clause = operation(source, inputs, types.get(source.label()));
            if (clause.opcode() == Opcode.REST_VALUES) {
                restLabels.add(source.label());
                return List.of(clause.value().wire());
            }
            clause.old =
                    restLabels.contains(((Edge) source.input(clause.opcode().valuesPort())).node());
            loop.addClause(clause);
            return clause.results();
        });
        region.tasks().add(loop);
        return outputs.values().stream().map(Use::wire).toList();
    }

    private static Map<Integer, Use> part(Region into, Node.Compound node, int index, Map<Integer, Use> ports) {
        return add(into, node.subgraphs().get(index), ports, node.span());
    }
}
