package ropewalk.optimise;

import java.util.List;
import java.util.Optional;
import ropewalk.if1.Literals;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand.Literal;
import ropewalk.optimise.flow.Choice;
import ropewalk.optimise.flow.Loop;
import ropewalk.optimise.flow.Operation;
import ropewalk.optimise.flow.Region;
import ropewalk.optimise.flow.Task;
import ropewalk.optimise.flow.Use;
import ropewalk.types.Type.Scalar;

/** Computes what is known already. It applies no identity to floating point, where even x + 0 is not always x. */
final class ConstantFolding {
    private ConstantFolding() {}

    static void run(Region region) {
        region.takeTasks().forEach(task -> fold(task, region));
    }

    private static void fold(Task task, Region into) {
        if (task instanceof Operation operation) {
            List<Use> values = knownResults(operation);
            for (int i = 0; i < values.size(); i++) {
                operation.results().get(i).replaceBy(values.get(i));
            }
            if (!values.isEmpty()) {
                return;
            }
        } else if (task instanceof Choice choice) {
            Optional<Region> taken = takenArm(choice);
            if (taken.isPresent()) {
                taken.get().standingFor(choice).forEach(inner -> fold(inner, into));
                return;
            }
        } else {
            ((Loop) task).generators().forEach(ConstantFolding::useKnownBounds);
        }
        task.regions().forEach(ConstantFolding::run);
        into.tasks().add(task);
    }

    private static Optional<Region> takenArm(Choice choice) {
        Operation union = choice.subject().source(Opcode.R_BUILD);
        if (union != null) {
            choice.payload().replaceBy(union.input(0));
            return Optional.of(
                    choice.regions().get(choice.armOfTag().get(union.ports().get(0) - 1)));
        }
        return choice.subject().integer().stream()
                .mapToObj(selector -> choice.regions().get(selector == 1 ? 1 : 0))
                .findFirst();
    }

    /** A range up to the end of an array need not wait for the array, if it is known how that was made. */
    private static void useKnownBounds(Operation generator) {
        if (generator.opcode() == Opcode.RANGE_GENERATE && Range.of(generator) instanceof Range.Between known) {
            generator.uses().set(1, known.high());
        }
    }

    /** Empty if the operation has to run. */
    private static List<Use> knownResults(Operation operation) {
        if (operation.opcode() == Opcode.R_ELEMENTS) {
            Operation record = operation.input(0).source(Opcode.R_BUILD);
            return record == null ? List.of() : record.uses();
        }
        Optional<Use> value = Evaluation.of(operation).map(Use::of).or(() -> simplified(operation));
        return value.stream().toList();
    }

    private static Optional<Use> simplified(Operation operation) {
        return switch (operation.opcode()) {
            case PLUS -> besides(operation, 0, 0).or(() -> besides(operation, 1, 0));
            case TIMES -> besides(operation, 0, 1).or(() -> besides(operation, 1, 1));
            case MINUS -> besides(operation, 1, 0);
            case DIV -> besides(operation, 1, 1);
            case INT -> Optional.of(operation.input(0)).filter(use -> use.type().equals(Scalar.INTEGER));
            case NOT -> inputOf(operation.input(0), Opcode.NOT, 0);
            case A_LIM_L -> lowerBound(Range.beforeReplacements(operation.input(0)));
            default -> Optional.empty();
        };
    }

    /** The other input, if the one at {@code index} is the integer {@code neutral} or the boolean that it stands for. */
    private static Optional<Use> besides(Operation operation, int index, int neutral) {
        Use input = operation.input(index);
        Literal literal = input.literal();
        boolean isNeutral = (literal != null && input.type().equals(Scalar.BOOLEAN))
                ? Literals.booleanValue(literal) == (neutral == 1)
                : input.integer().orElse(-1) == neutral;
        return isNeutral ? Optional.of(operation.input(1 - index)) : Optional.empty();
    }

    private static Optional<Use> lowerBound(Use array) {
        return inputOf(array, Opcode.A_SET_L, 1)
                .or(() -> inputOf(array, Opcode.A_GATHER, 0))
                .or(() -> inputOf(array, Opcode.A_FILL, 0))
                .or(() -> inputOf(array, Opcode.A_BUILD, 0));
    }

    private static Optional<Use> inputOf(Use value, Opcode maker, int index) {
        return Optional.ofNullable(value.source(maker)).map(source -> source.input(index));
    }
}
