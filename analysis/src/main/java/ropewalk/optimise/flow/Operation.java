package ropewalk.optimise.flow;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Opcode;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** A simple node: a task of a region, or a generator or a result clause of a loop. A NoOp stands for {@code error}. */
public final class Operation implements Task {
    private final Opcode opcode;
    private final List<Integer> ports;
    private final List<Use> inputs;
    private final @Nullable Type builtType;
    private final Span span;
    private final List<Wire> results = new ArrayList<>();

    /** Whether this clause leaves out the last iteration. */
    boolean old;

    @Nullable
    Loop loop;

    Operation(Opcode opcode, List<Integer> ports, List<Use> inputs, @Nullable Type builtType, Span span) {
        this.opcode = opcode;
        this.ports = ports;
        this.inputs = new ArrayList<>(inputs);
        this.builtType = builtType;
        this.span = span;
        int count = switch (opcode) {
            case CALL -> ((Type.Signature) input(0).type()).results().size();
            case R_ELEMENTS -> ((Type.RecordOf) input(0).type()).fields().size();
            case A_SCATTER -> 2;
            default -> 1;
        };
        while (results.size() < count) {
            results.add(new Wire(this, null));
        }
    }

    public static Operation of(Opcode opcode, Span span, Use... inputs) {
        return new Operation(
                opcode, IntStream.rangeClosed(1, inputs.length).boxed().toList(), List.of(inputs), null, span);
    }

    public Opcode opcode() {
        return opcode;
    }

    /** The port of each input. Only those of RBuild and RReplace can have gaps. */
    public List<Integer> ports() {
        return ports;
    }

    /** An input, counted from 0. */
    public Use input(int index) {
        return inputs.get(index);
    }

    public Wire result() {
        return results.get(0);
    }

    /** What an ABuild, an RBuild or a clause makes, which its inputs may not tell. Null if nothing ever read it. */
    public @Nullable Type builtType() {
        return builtType;
    }

    /** The index that a generator gives. */
    public Wire index() {
        return results.get(results.size() - 1);
    }

    /** The loop of which this is a clause. */
    public @Nullable Loop loop() {
        return loop;
    }

    /** What a clause takes from an iteration. */
    public Use value() {
        return input(opcode.valuesPort() - 1);
    }

    /** Whether a clause has neither a mask nor {@code old}. */
    public boolean takesEveryIteration() {
        return !old && inputs.size() == opcode.valuesPort();
    }

    /** The name of the function that a Call calls, or that a reduction combines with. */
    public String callee() {
        return Objects.requireNonNull(input(0).literal()).text();
    }

    /** The inputs, which a pass may replace. */
    @Override
    public List<Use> uses() {
        return inputs;
    }

    @Override
    public Span span() {
        return span;
    }

    @Override
    public List<Wire> results() {
        return results;
    }

    @Override
    public List<Wire> locals() {
        return List.of();
    }

    @Override
    public List<Region> regions() {
        return List.of();
    }
}
