package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import ropewalk.codegen.procedure.StepLowering;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Access;
import ropewalk.scop.Scop;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/** Moves values between a region's variables and the private copies and accumulators of one loop. */
record Privates(Scop scop, SetLowering sets, Schedule.Loop loop, int depth) {
    Footprint footprint(Variable variable) {
        return new Footprint(scop, scop.memoryOf(variable));
    }

    /** Whether a callee gets the array, or a place in it, and so relies on its shape. */
    static boolean isPassedWhole(Footprint array) {
        Variable variable = array.memory().declaration().variable();
        Scop scop = array.scop();
        return scop.instructions().stream()
                .flatMap(instruction -> Steps.all(instruction.body()))
                .flatMap(Steps::calls)
                .anyMatch(call -> scop.unit().procedure(call.procedure()).stream()
                                .flatMap(callee -> callee.parameters().stream())
                                .anyMatch(parameter ->
                                        scop.unit().declarationOf(parameter).isArray())
                        && call.arguments().stream()
                                .anyMatch(argument -> Cells.rootOf(argument)
                                        .filter(variable::equals)
                                        .isPresent()));
    }

    /** Whether a copy can stand in for the variable: a callee could reach only the original. */
    boolean canCopy(PrivateCopy copy, Locals locals) {
        Footprint footprint = footprint(copy.variable());
        boolean exact = footprint.accesses().allMatch(Access::certain);
        return !isReachedByCallee(copy.variable())
                && (!footprint.memory().declaration().isArray()
                        || (!isPassedWhole(footprint)
                                && locals.canSize(footprint)
                                && (exact || !(copy.copyIn() || copy.copyOut()))));
    }

    boolean canAccumulate(Reduction reduction) {
        return !isReachedByCallee(reduction.variable())
                && (isFixed(reduction) || Home.isSingleValued(updated(reduction)));
    }

    private boolean isReachedByCallee(Variable variable) {
        List<Step.Call> calls = loop.runs()
                .flatMap(run -> Steps.all(run.instruction().body()))
                .flatMap(Steps::calls)
                .toList();
        return !calls.isEmpty()
                && calls.stream()
                        .flatMap(call -> scop.unit().procedure(call.procedure()).stream())
                        .flatMap(callee -> new Effects(scop.unit()).globalsOf(callee).stream())
                        .anyMatch(global -> global.variable().equals(variable));
    }

    /** Fills an iteration's copy with what it reads and no iteration writes. */
    List<Statement> copyIn(PrivateCopy copy, List<Expr> counters, Places outside, Places inside) {
        Footprint footprint = footprint(copy.variable());
        if (!footprint.memory().declaration().isArray()) {
            return List.of(move(copy.variable(), outside, inside));
        }
        Relation read = footprint.under(loop, depth + 1, access -> !access.writes());
        Relation written = dropLast(depth + 1).andThen(footprint.under(loop, depth, Access::writes));
        return sets.scan(read.subtract(written).pairs(), counters, moving(footprint, outside, inside));
    }

    /** Stores what the last iteration that writes anything leaves in its copy. */
    List<Statement> copyOut(PrivateCopy copy, List<Expr> counters, Places outside, Places inside) {
        Footprint footprint = footprint(copy.variable());
        Relation written = footprint.under(loop, depth + 1, Access::writes);
        IntegerSet last =
                Relation.of(written.domain(), depth).lexicographicMaximum().pairs();
        return sets.scan(written.intersectDomain(last).pairs(), counters, moving(footprint, inside, outside));
    }

    /** Does something with the cell of a reduction, if the loop touches it. */
    List<Statement> atCell(Reduction reduction, List<Expr> outer, Function<Expr, Statement> action) {
        if (reduction.cell() instanceof Variable) {
            return List.of(action.apply(reduction.cell()));
        }
        Relation updated = updated(reduction);
        if (isFixed(reduction)) {
            return sets.scan(updated.domain(), outer, none -> List.of(action.apply(reduction.cell())));
        }
        return sets.scan(
                updated.pairs(),
                outer,
                element ->
                        List.of(action.apply(scop.memoryOf(reduction.variable()).cell(element))));
    }

    /** Whether the cell can be written down as it is, outside all loops. */
    private boolean isFixed(Reduction reduction) {
        return Trees.subexpressions(reduction.cell()).skip(1).noneMatch(part -> Exprs.is(part, Primitive.CELL))
                && Trees.free(reduction.cell()).stream()
                        .filter(variable -> !variable.equals(reduction.variable()))
                        .allMatch(variable -> scop.parameters().containsValue(variable));
    }

    private Relation updated(Reduction reduction) {
        return footprint(reduction.variable()).under(loop, depth, Access::writes);
    }

    private static Relation dropLast(int counters) {
        Relation identity = Relation.identity(Footprint.names("t", counters));
        List<String> kept = new ArrayList<>(identity.pairs().dimensions());
        kept.remove(kept.size() - 1);
        return Relation.of(identity.pairs().project(kept), counters);
    }

    private static Function<List<Expr>, List<Statement>> moving(Footprint footprint, Places from, Places to) {
        return element -> List.of(move(footprint.memory().cell(element), from, to));
    }

    private static Statement move(Expr cell, Places from, Places to) {
        return StepLowering.assignment(to.apply(cell), from.apply(cell));
    }
}
