package ropewalk.verify;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import ropewalk.if1.If1Module;
import ropewalk.if1.Opcode;
import ropewalk.interpret.Interpreter;
import ropewalk.interpret.Value;

/** Interprets IF1. Its variants do the reductions in two other orders. */
record GraphOracle(If1Module module, String entry, List<Value> arguments) implements Oracle {
    @Override
    public List<Value> results() {
        return Interpreter.run(module, entry, arguments);
    }

    @Override
    public List<Supplier<List<Value>>> variants() {
        return Stream.of(Opcode.RED_RIGHT, Opcode.RED_TREE)
                .<Supplier<List<Value>>>map(
                        direction -> () -> Interpreter.run(new Regrouping(direction).of(module), entry, arguments))
                .toList();
    }

    @Override
    public String rounding() {
        return "a regrouped reduction";
    }

    @Override
    public String advice() {
        return "A floating-point reduction was regrouped. If the program depends on its rounding, give it a direction:"
                + " left, right or tree.";
    }
}
