package ropewalk.spread;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.IntegerSet;

/**
 * A scheduled region, spread over any number of ranks. Rank 0 has the memory before and after it.
 *
 * @param scop the schedule's, with every access certain and the parameters that the sets here use
 * @param liveIn the arrays and scalars in which the region may read a value from before it
 */
public record Distribution(
        Scheduled scheduled,
        Scop scop,
        List<Course> courses,
        List<Processors> templates,
        Map<Phase, Step> steps,
        Transfer scatter,
        Transfer gather,
        Set<Variable> liveIn) {

    /** Who runs a phase, and what follows each run of it: first the totals are combined, then the exchange is made. */
    public record Step(Holder runners, List<Total> totals, Transfer exchange) {}

    /** A reduction, and the one element that holds it at each {@link Axes#TIME}. */
    public record Total(Reduction reduction, IntegerSet element) {}

    public List<Phase> phases() {
        return Course.phases(courses).toList();
    }

    public Step stepOf(Phase phase) {
        return Objects.requireNonNull(steps.get(phase));
    }

    /** The C of an instruction, or of what stands for it once temporaries are expanded; zeros if rank 0 runs it alone. */
    public Matrix matrixOf(Instruction instruction) {
        return phases().stream()
                .filter(Phase::isSpread)
                .flatMap(phase -> phase.placements().stream())
                .filter(placement -> placement.instruction().span().equals(instruction.span())
                        && placement.instruction().depth() == instruction.depth())
                .map(Placement::matrix)
                .findFirst()
                .orElse(Matrix.zero(1, instruction.depth()));
    }

    public Optional<Processors> templateOf(Holder holder) {
        return holder instanceof Holder.Blocks blocks
                ? Optional.of(templates.get(blocks.template()))
                : Optional.empty();
    }

    public Distribution with(List<Processors> others) {
        return new Distribution(scheduled, scop, courses, List.copyOf(others), steps, scatter, gather, liveIn);
    }
}
