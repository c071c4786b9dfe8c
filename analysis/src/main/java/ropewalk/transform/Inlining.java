package ropewalk.transform;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.flow.CallGraph;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Storage;
import ropewalk.procedure.Unit;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Puts a procedure's body in the place of a call of it. */
final class Inlining {
    private final Spot spot;
    private final Unit unit;
    private final Effects effects;
    private final Step.Call call;
    private final Procedure callee;
    private final Renaming renaming;
    private final Map<Variable, Expr> parts = new HashMap<>();
    private final List<Step> out = new ArrayList<>();

    private Inlining(Spot spot) {
        this.spot = spot;
        this.unit = spot.unit();
        this.effects = new Effects(unit);
        this.renaming = new Renaming(unit);
        this.call = Steps.calls(spot.step())
                .reduce((outer, inner) -> spot.step() instanceof Step.Call ? inner : outer)
                .orElseThrow(() -> refusal("this statement calls no function of the file"));
        this.callee = unit.procedure(call.procedure())
                .orElseThrow(() -> refusal("this file does not define " + call.procedure()));
    }

    static Change inline(Spot spot) {
        return new Inlining(spot).change();
    }

    private Refusal refusal(String reason) {
        return new Refusal(reason, spot.step().span());
    }

    private Change change() {
        check();
        for (boolean arrays : new boolean[] {false, true}) {
            for (int k = 0; k < call.arguments().size(); k++) {
                Declaration parameter = unit.declarationOf(callee.parameters().get(k));
                if (parameter.isArray() && arrays) {
                    bindArray(parameter, call.arguments().get(k));
                } else if (!parameter.isArray() && !arrays) {
                    bindScalar(parameter, call.arguments().get(k));
                }
            }
        }
        Set<Variable> undeclared = Legality.freeIn(callee.body());
        undeclared.addAll(effects.targetsIn(callee.body()));
        unit.declarations().values().stream()
                .filter(local -> local.scope() == Declaration.Scope.LOCAL && undeclared.contains(local.variable()))
                .forEach(local -> renaming.rename(local.variable()));
        Storage result = callee.result();
        Variable value = result == null ? null : renaming.add(callee.name(), result);
        if (value != null) {
            out.add(new Step.Declare(value, Span.NONE));
        }
        out.addAll(renaming.of(relocated(callee.body(), value)));
        if (!out.isEmpty() && out.get(out.size() - 1).equals(new Step.Goto(".end", Span.NONE))) {
            out.remove(out.size() - 1);
        }
        out.add(new Step.Label(".end", Span.NONE));
        if (value != null && !(spot.step() instanceof Step.Call)) {
            out.add(Steps.rebuild(
                    spot.step(),
                    held -> Rewrite.bottomUp(held, part -> isTheCall(part) ? value : part),
                    block -> block));
        }
        return new Change(spot.procedure(), spot.replacing(spot.place() + 1, out), renaming.added());
    }

    private boolean isTheCall(Expr part) {
        return part instanceof Expr.Apply apply
                && apply.operation().equals(new Operation.Invoke(call.procedure()))
                && apply.operands().equals(call.arguments());
    }

    private void check() {
        List<Expr> held = Steps.expressions(spot.step());
        if (new CallGraph(List.of(unit)).recursive().contains(callee)) {
            throw refusal(callee.name() + " is recursive");
        } else if (spot.step() instanceof Step.While
                || held.stream()
                        .flatMap(Trees::subexpressions)
                        .anyMatch(part -> Exprs.is(part, Primitive.CHOOSE)
                                && ((Expr.Apply) part)
                                        .operands().stream()
                                                .skip(1)
                                                .flatMap(Trees::subexpressions)
                                                .anyMatch(this::isTheCall))) {
            throw refusal("the call is not made exactly once each time that the statement is reached");
        } else if (!(spot.step() instanceof Step.Call)
                && held.stream()
                                .flatMap(Trees::subexpressions)
                                .filter(this::isTheCall)
                                .count()
                        > 1) {
            throw refusal("the statement makes the same call twice");
        }
        if (Steps.all(callee.body(), Step.Print.class)
                .flatMap(print -> print.items().stream())
                .anyMatch(item ->
                        item.type() instanceof Type.Dense && callee.parameters().contains(item))) {
            throw refusal(callee.name() + " prints the whole of an array that it is given");
        }
        for (Declaration global : effects.globalsOf(callee)) {
            boolean own = unit.ownerOf(global).isPresent();
            boolean hidden = unit.declarations().values().stream()
                    .anyMatch(other -> other.scope() != Declaration.Scope.GLOBAL
                            && other.variable().name().equals(global.variable().name())
                            && spot.procedure().span().contains(other.span()));
            if (own || hidden || global.span().start() > spot.procedure().span().start()) {
                throw new Refusal(spot.procedure().name() + " cannot name " + global.variable(), global.span());
            }
        }
    }

    private boolean changesMeanwhile(Expr argument) {
        return Trees.reads(argument, effects.targetsIn(List.of(Steps.head(spot.step()))));
    }

    private void bindScalar(Declaration parameter, Expr argument) {
        boolean written = effects.writes(callee, parameter.variable());
        boolean shared = parameter.scope() == Declaration.Scope.REFERENCE && Cells.isPlace(argument);
        if (shared && (argument instanceof Variable || !written)) {
            if (argument instanceof Variable) {
                renaming.put(parameter.variable(), argument);
                return;
            }
        } else if (shared) {
            throw refusal(callee.name() + " changes " + parameter.variable() + ", which is an element here");
        } else if (!written
                && !parameter.storage().narrows()
                && !(argument instanceof Expr.Apply)
                && !changesMeanwhile(argument)) {
            renaming.put(parameter.variable(), argument);
            return;
        }
        Variable copy = renaming.rename(parameter.variable());
        out.add(new Step.Declare(copy, Span.NONE));
        out.add(new Step.Assign(copy, argument, Span.NONE));
    }

    /** The parameter must be laid out as the argument's fastest dimensions are. */
    private void bindArray(Declaration parameter, Expr argument) {
        Declaration array = unit.declarationOf(
                Cells.rootOf(argument).orElseThrow(() -> refusal("an array's argument is an expression")));
        List<Declaration.Dimension> given = array.slowestFirst(array.dimensions());
        List<Declaration.Dimension> taken = parameter.slowestFirst(parameter.dimensions());
        List<Expr> start = array.slowestFirst(
                argument instanceof Expr.Apply cell
                        ? Cells.subscriptsOf(cell)
                        : array.dimensions().stream()
                                .map(Declaration.Dimension::low)
                                .toList());
        int skipped = given.size() - taken.size();
        boolean fits = skipped >= 0
                && (array.order() == parameter.order() || taken.size() == 1)
                && start.stream().noneMatch(this::changesMeanwhile);
        for (int k = 0; fits && k < taken.size(); k++) {
            Expr extent = taken.get(k).extent();
            Expr other = given.get(skipped + k).extent();
            boolean sameExtent = (extent == null || other == null)
                    ? Objects.equals(extent, other)
                    : Exprs.same(renaming.of(extent), other);
            boolean aligned =
                    Exprs.same(start.get(skipped + k), given.get(skipped + k).low());
            // A Fortran vector may run on into the next column.
            fits = k == 0
                    ? skipped == 0 || !unit.source().language().isFortran() || (sameExtent && aligned)
                    : sameExtent && aligned;
        }
        if (!fits) {
            throw refusal(parameter.variable() + " does not have the shape of " + array.variable());
        }
        parts.put(parameter.variable(), Cells.of(array.variable(), start, Span.NONE));
    }

    /** The callee's steps with its arrays the caller's, its labels its own, and each return a jump to the end. */
    private List<Step> relocated(List<Step> steps, @Nullable Variable value) {
        List<Step> moved = new ArrayList<>();
        for (Step step : steps) {
            if (step instanceof Step.Return exit) {
                if (value != null && exit.value() != null) {
                    moved.add(new Step.Assign(value, relocated(exit.value()), Span.NONE));
                }
                moved.add(new Step.Goto(".end", Span.NONE));
            } else if (step instanceof Step.Label label) {
                moved.add(new Step.Label(".in" + label.name(), Span.NONE));
            } else if (step instanceof Step.Goto jump) {
                moved.add(new Step.Goto(".in" + jump.label(), Span.NONE));
            } else if (step instanceof Step.Marked marked) {
                moved.addAll(relocated(marked.body(), value));
            } else {
                moved.add(Steps.rebuild(step, this::relocated, block -> relocated(block, value)));
            }
        }
        return moved;
    }

    private Expr relocated(Expr expression) {
        Variable root = Cells.rootOf(expression).orElse(null);
        Expr start = parts.get(root);
        if (root == null || start == null) {
            return Rewrite.operands(expression, this::relocated);
        }
        Declaration parameter = unit.declarationOf(root);
        Declaration array = unit.declarationOf(Cells.variableOf(start));
        List<Expr> subscripts = new ArrayList<>(Cells.subscriptsOf(start));
        if (expression instanceof Expr.Apply cell) {
            List<Expr> own = parameter.slowestFirst(Cells.subscriptsOf(cell));
            List<Declaration.Dimension> dimensions = parameter.slowestFirst(parameter.dimensions());
            for (int k = 0; k < own.size(); k++) {
                int at = subscripts.size() - own.size() + k;
                subscripts.set(
                        at,
                        Exprs.add(
                                relocated(own.get(k)),
                                Exprs.subtract(
                                        subscripts.get(at), dimensions.get(k).low())));
            }
        }
        return Cells.of(array.variable(), array.slowestFirst(subscripts), Span.NONE);
    }
}
