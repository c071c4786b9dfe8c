package ropewalk.workbench.model;

import java.util.Optional;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.choice.Resolution;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.grade.Assignment;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;

/** What a lesson or an assignment imposes on the program in front. */
public record Terms(boolean plain, Optional<Assignment> assignment) {
    static final Terms FREE = new Terms(false, Optional.empty());
    static final Terms LESSON = new Terms(true, Optional.empty());

    /** Whether the solver's answers are to be kept out of sight. */
    boolean hidesAnswers() {
        return assignment.isPresent();
    }

    /** Under an assignment, the program at its ranks and sizes, with every nest that has no C left sequential. */
    Compilation imposedOn(Compilation asked) {
        if (assignment.isEmpty()) {
            return asked;
        }
        Settings fixed = assignment.get().compilation().settings();
        Choices choices = asked.settings().choices();
        Resolution own = Resolution.of(choices, asked.nests(), fixed.ranks());
        for (Nest nest : asked.nests()) {
            // Options, unlike saved pins, never reach the plan file. A later call of a function overrides the first.
            Matrix c = Optional.ofNullable(own.of(nest).matrix())
                    .orElse(Matrix.zero(1, nest.loops().size()));
            choices = choices.with(new Choices.Option(nest.id(), Pins.NONE.withMatrix(c)));
        }
        return asked.with(asked.settings()
                .withRanks(fixed.ranks())
                .withParameters(fixed.parameters())
                .withChoices(choices));
    }
}
