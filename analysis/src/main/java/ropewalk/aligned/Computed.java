package ropewalk.aligned;

import java.util.HashSet;
import java.util.Set;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.source.Span;

/** What the front end made of the source. It leaves out a definition that nothing uses, which therefore cannot fault. */
final class Computed {
    private record Operation(Opcode opcode, Span span) {}

    private final Set<Operation> operations = new HashSet<>();

    Computed(If1Module module) {
        for (If1Function function : module.functions()) {
            for (Node node : function.body().allNodes()) {
                if (node instanceof Node.Simple simple) {
                    operations.add(new Operation(simple.opcode(), simple.span()));
                }
            }
        }
    }

    boolean isRead(Span subscript) {
        return operations.contains(new Operation(Opcode.A_ELEMENT, subscript));
    }

    boolean isRange(Span generator) {
        return operations.contains(new Operation(Opcode.RANGE_GENERATE, generator));
    }
}
