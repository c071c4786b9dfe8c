package ropewalk.interpret;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.if1.Reduction;
import ropewalk.types.Type;

/** A node of a returns graph, which makes one result of the values of all iterations. */
final class Clause {
    private final Node.Simple node;
    private final Opcode opcode;
    private final int valuePort;
    private final Input value;
    /** A gather's lower bound or a reduction's start. */
    private final Input start;

    private final Input mask;
    private final boolean dropsLast;
    private final Input.Slot result;
    private final Reduction reduction;

    /** Takes the node's inputs in port order, and the labels of the RestValues nodes before it. */
    Clause(Node.Simple node, List<Input> inputs, List<Integer> restLabels, Input.Slot result) {
        this.node = node;
        this.opcode = node.opcode();
        this.valuePort = opcode.valuesPort();
        this.value = inputs.get(valuePort - 1);
        this.start = inputs.get(Math.max(0, valuePort - 2));
        this.mask = inputs.size() > valuePort ? inputs.get(valuePort) : new Input.Constant(new Value.Bool(true));
        this.dropsLast = restLabels.contains(((Operand.Edge) node.input(valuePort)).node());
        this.result = result;
        this.reduction = Reduction.named(node.input(1)).orElse(Reduction.SUM);
    }

    Collector start() {
        return new Collector();
    }

    /** The clause during one run of its loop. It keeps all the values only if it must. */
    final class Collector {
        private final List<Value> all = new ArrayList<>();
        private @Nullable Value soFar;
        /** Under {@code old}, a value waits here until another iteration shows that it was not the last. */
        private @Nullable Value waiting;

        void offer(Value[] frame) {
            Value present = mask.isTrue(frame) ? value.in(frame) : null;
            Value taken = dropsLast ? waiting : present;
            waiting = present;
            if (taken == null) {
                return;
            }
            switch (opcode) {
                case FIRST_VALUE -> soFar = soFar == null ? taken : soFar;
                case FINAL_VALUE -> soFar = taken;
                default -> {
                    if (opcode == Opcode.A_GATHER || !foldsAsItGoes()) {
                        all.add(taken);
                    } else {
                        soFar = combine(soFar == null ? start.in(frame) : soFar, taken);
                    }
                }
            }
        }

        void finish(Value[] frame) {
            result.set(frame, soFar != null ? soFar : ofAll(frame));
        }

        private Value ofAll(Value[] frame) {
            return switch (opcode) {
                case A_GATHER -> new Value.Array(start.integer(frame), all);
                case FIRST_VALUE -> throw new ProgramFault(node.span(), "the loop gave no first value");
                case FINAL_VALUE ->
                    Constants.zero(((Type.Multiple) node.input(valuePort).type()).element())
                            .orElseThrow(() -> ProgramFault.errorValue(node.span()));
                default -> {
                    if (reduction == Reduction.CATENATE) {
                        yield catenated(all);
                    }
                    yield opcode == Opcode.RED_TREE && !all.isEmpty() ? tree(all) : fromRight(all, start.in(frame));
                }
            };
        }
    }

    private boolean foldsAsItGoes() {
        return reduction != Reduction.CATENATE && (opcode == Opcode.REDUCE || opcode == Opcode.RED_LEFT);
    }

    private static Value catenated(List<Value> arrays) {
        List<Value> elements = new ArrayList<>();
        arrays.forEach(array -> elements.addAll(((Value.Array) array).elements()));
        return new Value.Array(1, elements);
    }

    private Value fromRight(List<Value> values, Value identity) {
        Value total = identity;
        for (int i = values.size() - 1; i >= 0; i--) {
            total = combine(values.get(i), total);
        }
        return total;
    }

    /** Combines neighbours level by level, carrying an odd last value. */
    private Value tree(List<Value> level) {
        if (level.size() == 1) {
            return level.get(0);
        }
        List<Value> above = new ArrayList<>();
        for (int i = 0; i < level.size(); i += 2) {
            above.add(i + 1 < level.size() ? combine(level.get(i), level.get(i + 1)) : level.get(i));
        }
        return tree(above);
    }

    private Value combine(Value left, Value right) {
        Opcode operation = switch (reduction) {
            case SUM -> Opcode.PLUS;
            case PRODUCT -> Opcode.TIMES;
            case LEAST -> Opcode.MIN;
            case GREATEST -> Opcode.MAX;
            case CATENATE -> throw new IllegalStateException("arrays are joined all at once");
        };
        return Arithmetic.binary(operation, left, right, node.span());
    }
}
