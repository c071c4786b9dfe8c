package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import ropewalk.codegen.spmd.Forms;
import ropewalk.cost.RunRecord.Event;
import ropewalk.ir.Expr;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.spread.Axes;
import ropewalk.spread.Course;
import ropewalk.spread.Distribution;
import ropewalk.spread.Phase;
import ropewalk.types.Type;

/**
 * What every rank does between a region's scatter and its gather.
 *
 * @param stem begins the names of the routines that it makes
 * @param firstCause the number by which a trace names the exchange after its first phase
 * @param steps gives what an instance does
 */
record CourseCode(
        Distribution distribution,
        String stem,
        int firstCause,
        Frame frame,
        PhaseCode phases,
        TransferCode transfers,
        Function<Instruction, List<Step>> steps,
        boolean plain) {

    List<Statement> of(List<Course> courses, Forms forms) {
        List<Statement> out = new ArrayList<>();
        for (Course course : courses) {
            if (course instanceof Course.Repeat loop) {
                Scans.Ends ends = Scans.ends(loop.values(), forms, loop.name(), out);
                Variable counter = new Variable(loop.name(), Type.Scalar.LONG);
                out.add(new Statement.For(
                        counter,
                        ends.low(),
                        ends.high(),
                        1,
                        of(loop.body(), forms.with(Axes.TIME.name(loop.depth()), counter))));
            } else {
                phase((Phase) course, forms, out);
            }
        }
        return out;
    }

    private void phase(Phase phase, Forms forms, List<Statement> out) {
        Distribution.Step step = distribution.stepOf(phase);
        List<TotalCode> totals = step.totals().stream()
                .map(total -> new TotalCode(total, frame, transfers, forms))
                .toList();
        totals.forEach(total -> out.addAll(total.before()));
        out.add(new Statement.Comment(
                phase.statements() + ", line " + phase.span().line()
                        + (phase.isSpread() ? ": each rank runs its own part." : ": rank 0 alone."),
                phase.span()));
        out.addAll(inBlocks(phase, Calls.RANK, forms, block -> phases.loops(phase, block, steps, plain)));
        totals.forEach(total -> out.addAll(total.after()));
        if (phase.isWalk()) {
            out.add(Calls.comment("What the slices have written goes to rank 0, which walks them to find its place."));
            out.addAll(TransferCode.withRankZero(peer -> collect(phase, peer, forms)));
        }
        out.addAll(transfers.of(
                step.exchange(),
                stem + "_exchange" + (phase.number() + 1),
                firstCause + phase.number(),
                forms,
                phase.span()));
    }

    private List<Statement> inBlocks(Phase phase, Expr rank, Forms forms, Function<Forms, List<Statement>> body) {
        return new Blocks(distribution)
                .each(
                        distribution.stepOf(phase).runners(),
                        rank,
                        Axes.SENDER,
                        axis -> Axes.SENDER.along(axis, phase.dimensions(), phase.busy()),
                        forms,
                        body);
    }

    /** A step must assign, so each addition is first the value of a variable that is then dropped. */
    private List<Statement> collect(Phase walk, Expr peer, Forms forms) {
        Variable dropped = new Variable("dropped", Type.Scalar.NULL);
        Function<Instruction, List<Step>> adding = instruction -> instruction.accesses().stream()
                .filter(Access::writes)
                .<Step>map(
                        write -> new Step.Assign(dropped, transfers.adding(write.array(), write.cell()), write.span()))
                .toList();
        UnaryOperator<List<Statement>> performing = statements -> Rewrite.statements(
                statements,
                statement -> List.of(
                        statement instanceof Statement.Assign assign
                                        && assign.target().equals(dropped)
                                ? new Statement.Perform(assign.value())
                                : statement));
        List<Statement> out = new ArrayList<>(
                inBlocks(walk, peer, forms, block -> performing.apply(phases.loops(walk, block, adding, true))));
        out.addAll(TransferCode.move(peer, Calls.ZERO, Event.GATHER));
        return out;
    }
}
