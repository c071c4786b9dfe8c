package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ropewalk.codegen.procedure.StepLowering;
import ropewalk.codegen.scop.Places.StandIn;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;

/**
 * Turns a schedule into statements, whose arrays are dense and reached through cells. Unless they are plain, short loops
 * are written out and cells are kept in scalars, which leaves every result as it is.
 */
public final class ScheduleLowering {
    private ScheduleLowering() {}

    /** As {@link #lower}, or the region's own statements after a note if that would take too much {@link Effort}. */
    public static Lowered orAsWritten(Scheduled scheduled, boolean plain) {
        Scop scop = scheduled.scop();
        return Effort.within(plain, effort -> lower(scheduled, effort))
                .orElseGet(() -> new Lowered(
                        ScanLowering.joined(
                                List.of(new Statement.Comment(
                                        scop.id() + " runs as it is written: " + Effort.EXCEEDED + ".", scop.span())),
                                Rewrite.copy(StepLowering.lower(scop.steps()))),
                        Map.of(),
                        Map.of()));
    }

    /** A whole region: its temporaries, its loops and its epilogue. */
    public static Lowered lower(Scheduled scheduled, Effort effort) {
        Scop scop = scheduled.scop();
        SetLowering sets = SetLowering.of(scop);
        Locals locals = new Locals(sets);
        List<Home> homes = new ArrayList<>();
        List<Variable> shared = new ArrayList<>();
        Places places = Places.NONE;
        for (Memory memory : scop.memory().values()) {
            if (memory.life() != Memory.Life.TEMPORARY) {
                continue;
            }
            Declaration declaration = memory.declaration();
            Home home = Home.of(new Footprint(scop, memory), scheduled.tree());
            if (home.loop() != null) {
                homes.add(home);
            } else if (declaration.dimensions().stream().allMatch(dimension -> dimension.extent() != null)) {
                locals.declarations().put(declaration.variable(), declaration);
                shared.add(declaration.variable());
            } else {
                StandIn sized = locals.like(home.temporary(), home.kept(), "");
                places = places.with(declaration.variable(), sized);
                shared.add(sized.local());
            }
        }
        TreeLowering lowering = new TreeLowering(scop, sets, locals, homes, places, effort.plain());
        List<Statement> statements = ScanLowering.joined(
                lowering.lower(scheduled.tree()), Rewrite.copy(StepLowering.lower(scop.epilogue())));
        return new Lowered(
                effort.noted(declaring(shared, statements), scop.span()), locals.declarations(), lowering.marks());
    }

    /**
     * Only the loops of a tree, which may hold some of a region's instances. The caller declares the region's temporaries,
     * but for those with a home here, and runs its epilogue.
     */
    public static Lowered loops(Scop scop, Schedule tree, List<Home> homes, boolean plain) {
        SetLowering sets = SetLowering.of(scop);
        Locals locals = new Locals(sets);
        TreeLowering lowering = new TreeLowering(scop, sets, locals, homes, Places.NONE, plain);
        return new Lowered(lowering.lower(tree), locals.declarations(), lowering.marks());
    }

    /** Declares those of some variables that the statements mention. */
    static List<Statement> declaring(List<Variable> variables, List<Statement> statements) {
        if (variables.isEmpty()) {
            return statements;
        }
        var mentioned = Trees.mentioned(statements);
        return ScanLowering.joined(
                variables.stream()
                        .filter(mentioned::contains)
                        .<Statement>map(Statement.Declare::new)
                        .toList(),
                statements);
    }
}
