package ropewalk.lower;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Graph;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Lowers the nodes of one graph onto a list of statements. Every value it hands out is cheap and harmless to repeat. */
final class GraphLowering {
    private record Port(int node, int number) {}

    /** An edge, and the node that it enters, which is null for the boundary. */
    record Use(Operand.Edge edge, @Nullable Node node, int port) {}

    private final Callees callees;
    private final Temporaries temporaries;
    private final Graph graph;
    private final List<Statement> statements;
    private final Span span;
    private final Map<Integer, Node> nodes = new HashMap<>();
    private final Map<Integer, SortedMap<Integer, List<Use>>> uses = new HashMap<>();
    private final Map<Port, Expr> values = new HashMap<>();
    private final Set<Integer> lowered = new HashSet<>();
    private boolean forallBody;

    GraphLowering(
            Callees callees,
            Temporaries temporaries,
            Graph graph,
            Map<Integer, Expr> inputs,
            List<Statement> statements,
            Span span) {
        this.callees = callees;
        this.temporaries = temporaries;
        this.graph = graph;
        this.statements = statements;
        this.span = span;
        inputs.forEach((port, value) -> values.put(new Port(Operand.Edge.BOUNDARY, port), value));
        for (Node node : graph.nodes()) {
            nodes.put(node.label(), node);
            node.inputs().forEach((port, operand) -> noteUse(operand, node, port));
        }
        graph.outputs().forEach((port, operand) -> noteUse(operand, null, port));
    }

    private void noteUse(Operand operand, @Nullable Node user, int port) {
        if (operand instanceof Operand.Edge edge) {
            uses.computeIfAbsent(edge.node(), node -> new TreeMap<>())
                    .computeIfAbsent(edge.port(), number -> new ArrayList<>())
                    .add(new Use(edge, user, port));
        }
    }

    /** A lowering of a subgraph onto the given list. */
    GraphLowering inner(Node.Compound node, int subgraph, Map<Integer, Expr> inputs, List<Statement> onto) {
        GraphLowering inner =
                new GraphLowering(callees, temporaries, node.subgraphs().get(subgraph), inputs, onto, node.span());
        inner.forallBody = node.kind() == CompoundKind.FORALL;
        return inner;
    }

    boolean isForallBody() {
        return forallBody;
    }

    /** Lowers what remains, and folds the list with the graph's outputs as its values. */
    Block block() {
        List<Expr> outputs = List.copyOf(outputs().values());
        return Folding.fold(new Block(statements, outputs), temporaries);
    }

    /** Lowers what remains, and gives the graph's outputs. */
    SortedMap<Integer, Expr> outputs() {
        graph.nodes().forEach(this::lower);
        return values(graph.outputs(), span);
    }

    SortedMap<Integer, Expr> inputs(Node node) {
        return values(node.inputs(), node.span());
    }

    private SortedMap<Integer, Expr> values(SortedMap<Integer, Operand> operands, Span where) {
        SortedMap<Integer, Expr> found = new TreeMap<>();
        operands.forEach((port, operand) -> found.put(port, value(operand, where)));
        return found;
    }

    /** The value of an operand, whose node is lowered now if it has not been. */
    Expr value(Operand operand, Span where) {
        if (operand instanceof Operand.Literal literal) {
            Expr constant = Constants.of(literal, where);
            return constant instanceof Expr.Constant && constant.type() instanceof Type.Scalar
                    ? constant
                    : let(literal.name(), constant);
        }
        Operand.Edge edge = (Operand.Edge) operand;
        source(edge).ifPresent(this::lower);
        Expr value = values.get(new Port(edge.node(), edge.port()));
        if (value == null) {
            throw new CompileError(where, "nothing gives a value to port " + edge.port() + " of node " + edge.node());
        }
        return value;
    }

    /** Whether an operand can be had by lowering simple nodes only. A call may send a message, so it waits its turn. */
    boolean isAtHand(Operand operand, Node before) {
        return source(operand)
                .map(node -> node.label() < before.label()
                        || (node instanceof Node.Simple simple
                                && simple.opcode() != Opcode.CALL
                                && node.inputs().values().stream().allMatch(input -> isAtHand(input, before))))
                .orElse(true);
    }

    Optional<Node> source(Operand operand) {
        return operand instanceof Operand.Edge edge ? Optional.ofNullable(nodes.get(edge.node())) : Optional.empty();
    }

    private void lower(Node node) {
        if (!lowered.add(node.label())) {
            return;
        }
        if (node instanceof Node.Compound compound) {
            switch (compound.kind()) {
                case FORALL -> new ForallLowering(this, compound).lower();
                case SELECT -> new Conditionals(this, compound).select();
                case TAG_CASE -> new Conditionals(this, compound).tagCase();
                case LOOP_A, LOOP_B -> new LoopLowering(this, compound).lower();
            }
        } else {
            new SimpleLowering(this, (Node.Simple) node).lower();
        }
    }

    /** Marks a node as one that its compound node deals with. */
    void claim(Node node) {
        lowered.add(node.label());
    }

    void bind(Node node, int port, Expr value) {
        values.put(new Port(node.label(), port), value);
    }

    /** Computes an output of a node here, under the name that its edges give it. */
    void define(Node node, int port, Expr value) {
        String name = name(node.label(), port);
        bind(node, port, name == null && isOnlySubscripted(node, value) ? value : let(name, value));
    }

    /** Whether this is the {@code a[i]} of some {@code a[i, j]}, which each of them can spell out as the source does. */
    private boolean isOnlySubscripted(Node node, Expr value) {
        List<Use> users = uses(node.label(), 1);
        return node instanceof Node.Simple
                && Exprs.is(value, Primitive.ELEMENT)
                && !users.isEmpty()
                && users.stream()
                        .allMatch(use -> use.port() == 1
                                && use.node() instanceof Node.Simple user
                                && user.opcode() == Opcode.A_ELEMENT);
    }

    /** Computes a value here, unless it is as simple as a name would be. */
    Expr let(@Nullable String name, Expr value) {
        if (value instanceof Variable
                || (value instanceof Expr.Constant && value.type() instanceof Type.Scalar)
                || (name == null && (isOffset(value) || isSimpleTest(value)))) {
            return value;
        }
        boolean row = Exprs.is(value, Primitive.ELEMENT) && value.type() instanceof Type.ArrayOf;
        Variable variable = new Variable(name != null ? name : row ? "row" : "value", value.type());
        temporaries.define(variable, value, name != null);
        statements.add(new Statement.Let(variable, value));
        return variable;
    }

    /** Whether this is like {@code n + 1}, which reads better repeated than shared. */
    private static boolean isOffset(Expr value) {
        return value instanceof Expr.Apply sum
                && (Exprs.is(sum, Primitive.ADD) || Exprs.is(sum, Primitive.SUBTRACT))
                && sum.operand(0) instanceof Variable
                && Exprs.valueOf(sum.operand(1)).isPresent();
    }

    /** Whether this is like {@code i = n + 1}. */
    private static boolean isSimpleTest(Expr value) {
        return value instanceof Expr.Apply test
                && (Exprs.is(test, Primitive.NOT)
                        ? isSimpleTest(test.operand(0))
                        : test.type() == Type.Scalar.BOOLEAN
                                && test.operands().size() == 2
                                && test.operands().stream()
                                        .allMatch(operand -> operand.type() == Type.Scalar.INTEGER
                                                && (!(operand instanceof Expr.Apply) || isOffset(operand))));
    }

    /** The uses of each output of a node that has any. */
    SortedMap<Integer, List<Use>> uses(int node) {
        return uses.getOrDefault(node, new TreeMap<>());
    }

    List<Use> uses(int node, int port) {
        return uses(node).getOrDefault(port, List.of());
    }

    /** The user's name for an output of a node, or of the boundary. */
    @Nullable
    String name(int node, int port) {
        for (Use use : uses(node, port)) {
            String name = use.edge().name();
            if (name != null) {
                return name.replaceFirst("^old-", "");
            }
        }
        return null;
    }

    static Variable variable(@Nullable String name, String otherwise, Type type) {
        return new Variable(name != null ? name : otherwise, type);
    }

    List<Statement> statements() {
        return statements;
    }

    Graph graph() {
        return graph;
    }

    Callees callees() {
        return callees;
    }

    Temporaries temporaries() {
        return temporaries;
    }
}
