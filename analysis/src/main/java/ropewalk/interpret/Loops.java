package ropewalk.interpret;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.interpret.Input.Slot;

/**
 * Prepares a Forall, LoopA or LoopB. A multiple is never stored: its slot holds the value of the present iteration,
 * and the clauses of the returns graph take it from there.
 */
final class Loops {
    /** A RangeGenerate from {@code first} to {@code last}, or an AScatter of the array {@code first}. */
    private record Generator(boolean scatters, Input first, Input last, Slot element, Slot index) {
        long length(Value[] frame) {
            return scatters
                    ? ((Value.Array) first.in(frame)).size()
                    : Math.max(0, (long) last.integer(frame) - first.integer(frame) + 1);
        }

        void generate(Value[] frame, int iteration) {
            if (first.in(frame) instanceof Value.Array array) {
                element.set(frame, array.elements().get(iteration));
                index.set(frame, new Value.Int(array.low() + iteration));
            } else {
                index.set(frame, new Value.Int(first.integer(frame) + iteration));
            }
        }
    }

    private final Preparer preparer;
    private final Node.Compound node;
    private final Map<Integer, Input> ports;
    private final List<Clause> clauses = new ArrayList<>();

    Loops(Preparer preparer, Node.Compound node, Map<Integer, Input> inputs) {
        this.preparer = preparer;
        this.node = node;
        this.ports = new HashMap<>(inputs);
    }

    Step forall(Machine machine) {
        List<Generator> generators = new ArrayList<>();
        Block generating = Preparer.block(node.subgraphs().get(0), ports, node.span(), (source, inputs) -> {
            List<Input> in = List.copyOf(inputs.values());
            boolean scatters = ((Node.Simple) source).opcode() == Opcode.A_SCATTER;
            Slot element = preparer.newSlot();
            Slot index = preparer.newSlot();
            generators.add(new Generator(scatters, in.get(0), in.get(in.size() - 1), element, index));
            return new Step(frame -> {}, scatters ? List.of(element, index) : List.of(index));
        });
        ports.putAll(generating.outputs());
        Block body = part(1, ports);
        ports.putAll(body.outputs());
        Block returns = returns(2);
        Consumer<Value[]> action = frame -> {
            generating.run(frame);
            long length = commonLength(generators, frame);
            List<Clause.Collector> collectors = start(returns, frame);
            for (long iteration = 0; iteration < length; iteration++) {
                for (Generator generator : generators) {
                    generator.generate(frame, (int) iteration);
                }
                body.run(frame);
                collect(collectors, frame);
            }
            collectors.forEach(collector -> collector.finish(frame));
            machine.countIterations(node.span(), length);
        };
        return new Step(action, returns.results());
    }

    private long commonLength(List<Generator> generators, Value[] frame) {
        long length = generators.get(0).length(frame);
        for (Generator generator : generators) {
            if (generator.length(frame) != length) {
                throw new ProgramFault(
                        node.span(),
                        "the generators of a dot have different lengths: " + length + " and "
                                + generator.length(frame));
            }
        }
        return length;
    }

    /** The initial values are the first iteration. */
    Step sequential() {
        boolean testFirst = node.kind() == CompoundKind.LOOP_B;
        Block init = part(0, ports);
        List<Integer> carriedPorts = List.copyOf(init.outputs().keySet());
        List<Slot> carried = preparer.newSlots(carriedPorts.size());
        for (int i = 0; i < carried.size(); i++) {
            ports.put(carriedPorts.get(i), carried.get(i));
        }
        Block body = part(2, ports);
        List<Input> first = init.results();
        List<Input> next = carriedPorts.stream()
                .map(port -> Objects.requireNonNull(body.outputs().get(port)))
                .toList();
        Map<Integer, Input> inTest = new HashMap<>(ports);
        if (!testFirst) {
            inTest.putAll(body.outputs());
        }
        Block test = part(1, inTest);
        Input goOn = test.results().get(0);
        Block returns = returns(3);
        Consumer<Value[]> action = frame -> {
            init.run(frame);
            Input.write(carried, frame, Input.read(first, frame));
            List<Clause.Collector> collectors = start(returns, frame);
            collect(collectors, frame);
            boolean again = true;
            while (testFirst ? holds(test, goOn, frame) : again) {
                body.run(frame);
                again = testFirst || holds(test, goOn, frame);
                Input.write(carried, frame, Input.read(next, frame));
                collect(collectors, frame);
            }
            collectors.forEach(collector -> collector.finish(frame));
        };
        return new Step(action, returns.results());
    }

    private static boolean holds(Block test, Input result, Value[] frame) {
        test.run(frame);
        return result.isTrue(frame);
    }

    private Block part(int index, Map<Integer, Input> boundary) {
        return preparer.block(node.subgraphs().get(index), boundary, node.span());
    }

    private Block returns(int index) {
        List<Integer> restLabels = new ArrayList<>();
        return Preparer.block(node.subgraphs().get(index), ports, node.span(), (source, inputs) -> {
            Node.Simple simple = (Node.Simple) source;
            List<Input> in = List.copyOf(inputs.values());
            if (simple.opcode() == Opcode.REST_VALUES) {
                restLabels.add(simple.label());
                return new Step(frame -> {}, in);
            }
            Slot result = preparer.newSlot();
            clauses.add(new Clause(simple, in, restLabels, result));
            return new Step(frame -> {}, List.of(result));
        });
    }

    private List<Clause.Collector> start(Block returns, Value[] frame) {
        returns.run(frame);
        List<Clause.Collector> collectors = new ArrayList<>(clauses.size());
        clauses.forEach(clause -> collectors.add(clause.start()));
        return collectors;
    }

    private static void collect(List<Clause.Collector> collectors, Value[] frame) {
        Machine.checkInterrupt();
        for (Clause.Collector collector : collectors) {
            collector.offer(frame);
        }
    }
}
