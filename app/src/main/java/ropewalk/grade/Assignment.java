package ropewalk.grade;

import java.util.List;
import java.util.Set;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.choice.Resolution;
import ropewalk.compile.Compilation;
import ropewalk.decompose.Candidates;
import ropewalk.nest.Nest;

/**
 * A program to be distributed within a budget.
 *
 * @param task the teacher's words to the student, as plain text
 * @param program the program's files, as the assignment names them
 * @param compilation the program with plain loops, the assignment's ranks and sizes, and no choices
 * @param sequential the ids of the nests that may stay sequential
 */
public record Assignment(
        String title,
        String task,
        List<String> program,
        Compilation compilation,
        Set<String> sequential,
        Budget budget) {

    /** The nests that a plan must distribute. */
    public List<Nest> asked() {
        return compilation.nests().stream()
                .filter(nest -> nest.distributableDepth() > 0 && !sequential.contains(nest.id()))
                .toList();
    }

    /** The ids of the nests that are asked for, and whose C these choices leave to the solver. */
    public List<String> unanswered(Choices choices) {
        Resolution resolution = under(choices).resolution();
        return asked().stream()
                .filter(nest -> resolution.of(nest).matrix() == null)
                .map(Nest::id)
                .toList();
    }

    Compilation under(Choices choices) {
        return compilation.with(compilation.settings().withChoices(choices));
    }

    /** The program under these choices, with each nest that has no C kept sequential and so away from the solver. */
    Compilation withoutSolver(Choices choices) {
        Resolution resolution = under(choices).resolution();
        Choices complete = choices;
        for (Nest nest : compilation.nests()) {
            Pins pins = resolution.of(nest);
            if (pins.matrix() == null) {
                complete = complete.with(nest, compilation.nests(), pins.withMatrix(Candidates.sequential(nest)));
            }
        }
        return under(complete);
    }
}
