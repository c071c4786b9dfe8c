package ropewalk.optimise;

import ropewalk.if1.If1Module;
import ropewalk.if1.Library;
import ropewalk.optimise.flow.Loop;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Task;
import ropewalk.types.Type;

/** Which tasks can fault. Running out of memory does not count. */
record Faults(If1Module module) {
    /** Whether the task itself can fault, whatever the tasks within it do. */
    boolean possibleIn(Task task) {
        if (task instanceof Loop loop) {
            return loop.generators().stream()
                    .skip(1)
                    .anyMatch(other -> !Range.of(other).sameAs(Range.of(loop)));
        }
        if (!(task instanceof Operation operation)) {
            return false;
        }
        return switch (operation.opcode()) {
            case DIV, MOD ->
                isInteger(operation) && operation.input(1).integer().orElse(0) == 0;
            case EXP -> isInteger(operation) && operation.input(1).integer().orElse(-1) < 0;
            case A_ELEMENT -> !isWithinBounds(operation);
            case A_REPLACE -> operation.uses().size() > 3 || !isWithinBounds(operation);
            case CALL -> !callsLibrary(operation);
            case A_ADJUST, A_REM_H, A_REM_L, FIRST_VALUE, NO_OP -> true;
            default -> false;
        };
    }

    private static boolean isInteger(Operation operation) {
        return operation.input(0).type().equals(Type.Scalar.INTEGER);
    }

    private static boolean isWithinBounds(Operation subscripting) {
        return Range.of(subscripting.input(0)).contains(subscripting.input(1));
    }

    private boolean callsLibrary(Operation call) {
        return Library.find(call.callee(), (Type.Signature) call.input(0).type())
                        .isPresent()
                && module.function(call.callee()).isEmpty();
    }
}
