package ropewalk.optimise;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ropewalk.optimise.flow.Loop;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Region;
import ropewalk.optimise.flow.Task;
import ropewalk.optimise.flow.Use;
import ropewalk.optimise.flow.Wire;

/**
 * Moves what is the same in every iteration to before its loop. The loop may run no times, so only what is cheap and
 * cannot fault is moved: never a subscript, a division, a new array or a loop.
 */
final class Hoisting {
    private Hoisting() {}

    static void run(Region body, Faults faults) {
        body.innermostFirst(region -> {
            for (Task task : region.takeTasks()) {
                if (task instanceof Loop loop) {
                    dropUnchanging(loop);
                    hoist(loop, region, faults);
                }
                region.tasks().add(task);
            }
        });
    }

    /** A name that the body never redefines need not be carried, unless a clause collects it. */
    private static void dropUnchanging(Loop loop) {
        for (Loop.Carried value : List.copyOf(loop.carried())) {
            boolean collected = loop.clauses().stream()
                    .flatMap(clause -> clause.uses().stream())
                    .anyMatch(use -> use.wire().equals(value.wire()));
            if (!collected && value.next().wire().equals(value.wire())) {
                value.wire().replaceBy(value.initial());
                loop.carried().remove(value);
            }
        }
    }

    private static void hoist(Loop loop, Region before, Faults faults) {
        Set<Wire> varying = new HashSet<>(loop.locals());
        for (Region inside : loop.regions()) {
            for (Task task : inside.takeTasks()) {
                if (task instanceof Operation operation
                        && operation.uses().stream().map(Use::wire).noneMatch(varying::contains)
                        && isMovable(operation, faults)) {
                    before.tasks().add(task);
                } else {
                    inside.tasks().add(task);
                    varying.addAll(task.results());
                }
            }
        }
    }

    private static boolean isMovable(Operation operation, Faults faults) {
        return switch (operation.opcode()) {
            case PLUS, MINUS, TIMES, NEG, ABS, MIN, MAX, NOT, EQUAL, NOT_EQUAL, LESS, LESS_EQUAL -> true;
            case BOOL, CHAR, INT, FLOOR, TRUNC, SINGLE, DOUBLE -> true;
            case A_LIM_L, A_LIM_H, A_SIZE, A_IS_EMPTY, PREFIX_SIZE, R_ELEMENTS -> true;
            case EXP, CALL -> !faults.possibleIn(operation);
            default -> false;
        };
    }
}
