package ropewalk.scop;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Unit;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;

/**
 * A static control part: consecutive steps with one entry and one exit, at least one of them a loop. Running its
 * instructions' instances in any order that keeps their dependences, then its epilogue, does what its steps do.
 *
 * @param id {@code function.ordinal}
 * @param steps as the procedure holds them, so that they can be found by identity, and run when an assumption fails
 * @param parameters the integer value behind each parameter of its sets; it is harmless, and fixed while the region runs
 * @param loops those whose counters are dimensions of some domain, in the order of the source
 * @param memory all that its instructions read or write, but for counters and parameters
 * @param assumptions what the sets take for granted, to be tested as the region starts
 * @param overlaps the pairs that the sets take to be apart, though pointers might make them overlap
 * @param epilogue gives the counters that are read after the region their last values
 * @param notes on what could not be analysed exactly, each naming the expression that is the cause
 */
public record Scop(
        String id,
        Span span,
        Unit unit,
        Procedure procedure,
        List<Step> steps,
        Map<String, Expr> parameters,
        List<ScopLoop> loops,
        List<Instruction> instructions,
        Map<Variable, Memory> memory,
        List<Expr> assumptions,
        List<Overlap> overlaps,
        List<Step> epilogue,
        List<Diagnostic> notes) {

    /** An array of row pointers is paired with itself, since its rows might overlap. */
    public record Overlap(Variable written, Variable other) {}

    public List<Instruction> instructionsIn(ScopLoop loop) {
        return instructions.stream()
                .filter(instruction -> instruction.isIn(loop))
                .toList();
    }

    /** Those of all its instructions, in order. */
    public Stream<Access> accesses() {
        return instructions.stream().flatMap(instruction -> instruction.accesses().stream());
    }

    /** The number of loops around its deepest instruction. */
    public int depth() {
        return instructions.stream().mapToInt(Instruction::depth).max().orElse(0);
    }

    public Memory memoryOf(Variable array) {
        return Objects.requireNonNull(memory.get(array), array.name());
    }

    /** The same region, described by other sets. */
    public Scop with(Map<String, Expr> otherParameters, List<Instruction> otherInstructions) {
        return with(otherParameters, otherInstructions, assumptions);
    }

    public Scop assuming(List<Expr> otherAssumptions) {
        return with(parameters, instructions, otherAssumptions);
    }

    private Scop with(
            Map<String, Expr> otherParameters, List<Instruction> otherInstructions, List<Expr> otherAssumptions) {
        return new Scop(
                id,
                span,
                unit,
                procedure,
                steps,
                otherParameters,
                loops,
                otherInstructions,
                memory,
                otherAssumptions,
                overlaps,
                epilogue,
                notes);
    }
}
