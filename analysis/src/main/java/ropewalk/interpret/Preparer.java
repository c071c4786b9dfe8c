package ropewalk.interpret;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.Library;
import ropewalk.if1.Literals;
import ropewalk.if1.MessageGlobal;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.interpret.Input.Slot;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Turns the graphs of one function into blocks, so that edges are followed once and not in every iteration. */
final class Preparer {
    private final Machine machine;
    private int slots;

    Preparer(Machine machine) {
        this.machine = machine;
    }

    Slot newSlot() {
        return new Slot(slots++);
    }

    List<Slot> newSlots(int count) {
        return Stream.generate(this::newSlot).limit(count).toList();
    }

    int slots() {
        return slots;
    }

    Block block(Graph graph, Map<Integer, Input> boundary, Span owner) {
        Map<Integer, Type> resultTypes = graph.resultTypes();
        return block(graph, boundary, owner, (node, inputs) -> step(node, inputs, resultTypes.get(node.label())));
    }

    /** Wires a graph's nodes together, leaving it to {@code meaning} to say what each does with its inputs. */
    static Block block(
            Graph graph,
            Map<Integer, Input> boundary,
            Span owner,
            BiFunction<Node, Map<Integer, Input>, Step> meaning) {
        List<Consumer<Value[]>> actions = new ArrayList<>();
        Map<Integer, List<? extends Input>> results = new HashMap<>();
        Function<Operand.Edge, Input> source = edge -> edge.node() == Operand.Edge.BOUNDARY
                ? Objects.requireNonNull(boundary.get(edge.port()))
                : Objects.requireNonNull(results.get(edge.node())).get(edge.port() - 1);
        for (Node node : graph.nodes()) {
            Map<Integer, Operand> operands = isErrorTest(node) ? node.inputs().tailMap(2) : node.inputs();
            Step step = meaning.apply(node, inputs(operands, source, actions, node.span()));
            actions.add(step.action());
            results.put(node.label(), step.results());
        }
        return new Block(actions, inputs(graph.outputs(), source, actions, owner));
    }

    private static boolean isErrorTest(Node node) {
        return node instanceof Node.Simple simple && simple.opcode() == Opcode.IS_ERROR;
    }

    private static Map<Integer, Input> inputs(
            Map<Integer, Operand> operands,
            Function<Operand.Edge, Input> source,
            List<Consumer<Value[]>> actions,
            Span span) {
        Map<Integer, Input> inputs = new TreeMap<>();
        operands.forEach((port, operand) -> {
            if (Literals.isError(operand)) {
                actions.add(frame -> {
                    throw ProgramFault.errorValue(span);
                });
            }
            inputs.put(
                    port,
                    operand instanceof Operand.Edge edge
                            ? source.apply(edge)
                            : new Input.Constant(Constants.of((Operand.Literal) operand)));
        });
        return inputs;
    }

    private Step step(Node node, Map<Integer, Input> inputs, @Nullable Type resultType) {
        if (node instanceof Node.Compound compound) {
            return switch (compound.kind()) {
                case SELECT -> select(compound, inputs);
                case TAG_CASE -> tagCase(compound, inputs);
                case FORALL -> new Loops(this, compound, inputs).forall(machine);
                case LOOP_A, LOOP_B -> new Loops(this, compound, inputs).sequential();
            };
        }
        Node.Simple simple = (Node.Simple) node;
        List<Input> in = List.copyOf(inputs.values());
        return switch (simple.opcode()) {
            case NO_OP -> new Step(frame -> {}, in);
            case IS_ERROR -> single(frame -> new Value.Bool(false));
            case CALL -> call(simple, in.subList(1, in.size()));
            case R_BUILD ->
                single(frame -> resultType instanceof Type.UnionOf
                        ? new Value.Union(
                                node.inputs().firstKey() - 1, in.get(0).in(frame))
                        : new Value.Rec(List.of(Input.read(in, frame))));
            case R_ELEMENTS ->
                several(
                        ((Type.RecordOf) node.input(1).type()).fields().size(),
                        frame -> fields(in.get(0), frame).toArray(Value[]::new));
            case R_REPLACE -> single(frame -> replaced(fields(in.get(0), frame), inputs, frame));
            default -> single(operation(simple, in));
        };
    }

    private static Function<Value[], Value> operation(Node.Simple node, List<Input> in) {
        Opcode opcode = node.opcode();
        if (ArrayOperations.includes(opcode)) {
            ArrayOperations arrays = new ArrayOperations(node);
            return frame -> arrays.apply(Input.read(in, frame));
        }
        Input first = in.get(0);
        if (in.size() == 1) {
            return frame -> Arithmetic.unary(opcode, first.in(frame));
        }
        Input second = in.get(1);
        return frame -> Arithmetic.binary(opcode, first.in(frame), second.in(frame), node.span());
    }

    private Step single(Function<Value[], Value> compute) {
        Slot result = newSlot();
        return new Step(frame -> result.set(frame, compute.apply(frame)), List.of(result));
    }

    private Step several(int count, Function<Value[], Value[]> compute) {
        List<Slot> results = newSlots(count);
        return new Step(frame -> Input.write(results, frame, compute.apply(frame)), results);
    }

    private static List<Value> fields(Input record, Value[] frame) {
        return ((Value.Rec) record.in(frame)).fields();
    }

    private static Value replaced(List<Value> old, Map<Integer, Input> inputs, Value[] frame) {
        List<Value> fields = new ArrayList<>(old);
        inputs.forEach((port, input) -> {
            if (port > 1) {
                fields.set(port - 2, input.in(frame));
            }
        });
        return new Value.Rec(fields);
    }

    private Step call(Node.Simple node, List<Input> arguments) {
        Operand.Literal callee = (Operand.Literal) node.input(1);
        Type.Signature signature = (Type.Signature) callee.type();
        int count = signature.results().size();
        Optional<If1Function> defined = machine.module().function(callee.text());
        if (defined.isPresent()) {
            return several(count, frame -> machine.call(defined.get(), Input.read(arguments, frame), node.span()));
        }
        if (machine.module().foreign(callee.text()).isPresent()) {
            throw new CompileError(
                    node.span(),
                    callee.text()
                            + " is a C function, which the interpreter cannot call: run the program with --target c");
        } else if (MessageGlobal.named(callee.text()).isPresent()) {
            throw new CompileError(
                    node.span(),
                    "the interpreter has no ranks, so it cannot call " + callee.text()
                            + ": start an SPMD program with 'ropewalk run'");
        }
        Optional<Library> library = Library.find(callee.text(), signature);
        return several(count, frame -> {
            Library function = library.orElseThrow(
                    () -> new ProgramFault(node.span(), callee.text() + " is declared global, but not defined"));
            return new Value[] {LibraryCalls.apply(function, Input.read(arguments, frame))};
        });
    }

    private Step select(Node.Compound node, Map<Integer, Input> inputs) {
        List<Block> parts = blocks(node, inputs);
        Block selector = parts.get(0);
        Input choice = selector.results().get(0);
        return choose(parts.subList(1, 3), frame -> {
            selector.run(frame);
            return choice.integer(frame) == 1 ? 1 : 0;
        });
    }

    private Step tagCase(Node.Compound node, Map<Integer, Input> inputs) {
        Slot payload = newSlot();
        Map<Integer, Input> inArms = new HashMap<>(inputs);
        Input subject = Objects.requireNonNull(inArms.put(1, payload));
        return choose(blocks(node, inArms), frame -> {
            Value.Union union = (Value.Union) subject.in(frame);
            payload.set(frame, union.payload());
            return node.armOfTag().get(union.tag());
        });
    }

    private List<Block> blocks(Node.Compound node, Map<Integer, Input> boundary) {
        return node.subgraphs().stream()
                .map(graph -> block(graph, boundary, node.span()))
                .toList();
    }

    private Step choose(List<Block> arms, ToIntFunction<Value[]> chooser) {
        List<List<Input>> results = arms.stream().map(Block::results).toList();
        return several(results.get(0).size(), frame -> {
            int chosen = chooser.applyAsInt(frame);
            arms.get(chosen).run(frame);
            return Input.read(results.get(chosen), frame);
        });
    }
}
