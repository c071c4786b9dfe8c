package ropewalk.regions;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import ropewalk.dependence.Dependence;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.scop.ScopLoop;

/** Finds the scalars and elements that a loop touches only to combine terms into them. */
public final class Reductions {
    private Reductions() {}

    /** Those among the elements of one variable. */
    public static List<Reduction> of(Scop scop, ScopLoop loop, Variable variable) {
        List<Instruction> inside = scop.instructionsIn(loop);
        Declaration declaration = scop.memoryOf(variable).declaration();
        if (declaration.storage().narrows() || Iterations.isReachedByName(declaration, inside)) {
            return List.of();
        }
        Set<Variable> varying = new HashSet<>();
        for (Instruction instruction : inside) {
            instruction.loops().stream()
                    .skip(loop.depth())
                    .forEach(inner -> varying.add(inner.source().counter()));
            instruction.accesses().stream().filter(Access::writes).forEach(write -> varying.add(write.array()));
            Steps.all(instruction.body(), Step.Count.class).forEach(inner -> varying.add(inner.counter()));
        }
        List<Access> accesses = Iterations.accesses(inside, variable);
        return accesses.stream()
                .filter(Access::writes)
                .map(write -> Exprs.withoutSpans(write.cell()))
                .distinct()
                .filter(cell -> isFixed(cell, varying))
                .flatMap(cell -> reduction(variable, cell, inside).stream())
                .filter(reduction -> isApart(reduction.cell(), accesses, loop) && !hasEffects(reduction, scop.unit()))
                .toList();
    }

    /** Whether a dependence is between two updates of a reduction. */
    public static boolean covers(Reduction reduction, Dependence dependence) {
        return Exprs.same(dependence.from().cell(), reduction.cell())
                && Exprs.same(dependence.to().cell(), reduction.cell());
    }

    private static boolean isFixed(Expr cell, Set<Variable> varying) {
        return Cells.subscriptsOf(cell).stream()
                .allMatch(subscript -> Exprs.isHarmless(subscript) && !Trees.reads(subscript, varying));
    }

    private static Optional<Reduction> reduction(Variable variable, Expr cell, List<Instruction> inside) {
        List<Instruction> updates = inside.stream()
                .filter(instruction ->
                        instruction.accesses().stream().anyMatch(access -> Exprs.same(access.cell(), cell)))
                .toList();
        List<Step> steps =
                updates.stream().flatMap(update -> update.body().stream()).toList();
        return new Updates(cell)
                .operator(steps)
                .map(operator -> new Reduction(
                        variable,
                        cell,
                        operator,
                        updates,
                        Exprs.isFloating(cell.type())
                                && (operator == Primitive.ADD || operator == Primitive.MULTIPLY)));
    }

    /** Whether a term calls a function that writes, since the cell's value may decide whether a term is evaluated. */
    private static boolean hasEffects(Reduction reduction, Unit unit) {
        List<Step> calls = reduction.updates().stream()
                .flatMap(update -> Steps.all(update.body()))
                .flatMap(Steps::calls)
                .map(Step.class::cast)
                .toList();
        return !calls.isEmpty() && !new Effects(unit).targetsIn(calls).isEmpty();
    }

    private static boolean isApart(Expr cell, List<Access> accesses, ScopLoop loop) {
        Predicate<Access> own = access -> Exprs.same(access.cell(), cell);
        return Iterations.elements(accesses, loop.depth(), own, Access::elements)
                .intersect(Iterations.elements(accesses, loop.depth(), own.negate(), Access::elements))
                .isEmpty();
    }
}
