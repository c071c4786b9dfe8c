package ropewalk.scop;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.sets.Affine;
import ropewalk.source.Span;

/**
 * Lists what one instance of an instruction reads and writes. A read of what the instance has surely written itself is
 * left out, since no other instance can supply that value.
 */
final class Touches {
    /** What is known at one point of the instruction. */
    private record Place(Formulas formulas, Condition context, boolean certain) {
        Place under(Expr condition, boolean truth) {
            Condition exact = formulas.holds(condition, truth);
            return exact == null ? within(formulas.mayHold(condition, truth), false) : within(exact, true);
        }

        Place within(Condition more, boolean exact) {
            return context.size() * more.size() > 64
                    ? new Place(formulas, context, false)
                    : new Place(formulas, context.and(more), certain && exact);
        }

        Place doubtful() {
            return new Place(formulas, context, false);
        }
    }

    /** How many calls deep the bodies of callees are read. Each level may multiply the work. */
    private static final int DEEPEST_CALL = 2;

    private final Surroundings around;
    private final int calls;
    private final Formulas outer;
    private final List<Touch> touches = new ArrayList<>();
    private final Set<Variable> ownCounters = new HashSet<>();
    private Set<Expr> defined = new HashSet<>();
    private Span span = Span.NONE;

    private Touches(Surroundings around, Formulas outer, int calls) {
        this.around = around;
        this.calls = calls;
        this.outer = outer;
    }

    /** The reads, then the writes. */
    static List<Touch> of(List<Step> body, Formulas formulas, Surroundings around) {
        return of(body, formulas, around, 0);
    }

    private static List<Touch> of(List<Step> body, Formulas formulas, Surroundings around, int calls) {
        Touches collector = new Touches(around, formulas, calls);
        collector.block(
                body, new Place(formulas, Condition.TRUE, Steps.jumps(body).isEmpty()));
        return collector.result();
    }

    private List<Touch> result() {
        List<Touch> result = new ArrayList<>();
        Set<List<Object>> covered = new HashSet<>();
        for (Touch found : touches) {
            Expr cell = Exprs.withoutSpans(found.cell());
            Touch touch = found.writes() && !found.isCallees() && defined.contains(cell)
                    ? new Touch(found.cell(), found.subscripts(), true, outer, Condition.TRUE, true, null, found.span())
                    : found;
            List<Object> key = List.of(cell, touch.writes(), touch.formulas().counters());
            if (touch.isCallees() || !covered.contains(key)) {
                result.add(touch);
            }
            if (touch.context().equals(Condition.TRUE) && !touch.isCallees()) {
                covered.add(key);
            }
        }
        result.sort(Comparator.comparing(Touch::writes));
        return result;
    }

    private void block(List<Step> block, Place place) {
        for (Step step : block) {
            span = step.span();
            if (step instanceof Step.Assign assign) {
                Cells.subscriptsOf(assign.target()).forEach(subscript -> read(subscript, place));
                read(assign.value(), place);
                write(assign.target(), place);
            } else if (step instanceof Step.If choice) {
                choice(choice, place);
            } else if (step instanceof Step.Count loop) {
                count(loop, place);
            } else if (step instanceof Step.While loop) {
                if (!Steps.labels(loop.body()).isEmpty()) {
                    defined.clear();
                }
                read(loop.condition(), place);
                repeat(loop.body(), place.doubtful());
            } else if (step instanceof Step.Call call) {
                call(call, place);
            } else if (step instanceof Step.Label) {
                defined.clear();
            } else {
                Steps.expressions(step).forEach(value -> read(value, place));
                Steps.blocks(step).forEach(inner -> block(inner, place));
            }
        }
    }

    private void choice(Step.If choice, Place place) {
        read(choice.condition(), place);
        boolean entered = !Steps.labels(List.of(choice)).isEmpty();
        Set<Expr> before = new HashSet<>(defined);
        block(choice.then(), entered ? place.doubtful() : place.under(choice.condition(), true));
        Set<Expr> afterThen = defined;
        defined = before;
        block(choice.otherwise(), entered ? place.doubtful() : place.under(choice.condition(), false));
        defined.retainAll(afterThen);
    }

    private void count(Step.Count loop, Place place) {
        Steps.expressions(loop).forEach(bound -> read(bound, place));
        if (!loop.local()) {
            write(loop.counter(), place);
        }
        Formulas formulas = place.formulas();
        Affine counter = formulas.symbols().existential();
        Condition range = formulas.range(loop, counter);
        Place inside = new Place(formulas.with(loop.counter(), counter), place.context(), place.certain());
        ownCounters.add(loop.counter());
        repeat(
                loop.body(),
                range == null ? inside.within(formulas.limits(loop, counter), false) : inside.within(range, true));
        ownCounters.remove(loop.counter());
    }

    private void repeat(List<Step> body, Place place) {
        Set<Expr> before = new HashSet<>(defined);
        block(body, place);
        defined = before;
    }

    private void read(Expr expression, Place place) {
        Optional<Step.Call> call = Steps.callOf(expression);
        if (call.isPresent()) {
            call(call.get(), place);
        } else if (Cells.isPlace(expression)) {
            Cells.subscriptsOf(expression).forEach(subscript -> read(subscript, place));
            touch(expression, false, place);
        } else if (expression instanceof Expr.Apply choice && Exprs.is(choice, Primitive.CHOOSE)) {
            read(choice.operand(0), place);
            read(choice.operand(1), place.under(choice.operand(0), true));
            read(choice.operand(2), place.under(choice.operand(0), false));
        } else if (expression instanceof Expr.Apply apply) {
            apply.operands().forEach(operand -> read(operand, place));
        }
    }

    private void call(Step.Call call, Place place) {
        for (int index = 0; index < call.arguments().size(); index++) {
            Expr argument = call.arguments().get(index);
            (around.uses().shares(call, index) ? Cells.subscriptsOf(argument) : List.of(argument))
                    .forEach(value -> read(value, place));
        }
        around.uses().reach(call, (reached, name, writes) -> {
            Touch whole = new Touch(
                    reached, List.of(), writes, place.formulas(), place.context(), false, Exprs.TRUE, call.span());
            if (reached.equals(name)) {
                if (!outer.symbols().isParameter(name)) {
                    touches.add(whole);
                }
            } else if (around.unit().declarationOf(name).isArray()) {
                touches.addAll(through(call, name, whole));
            } else {
                touch(reached, writes, place.doubtful());
            }
        });
    }

    /** What a callee does to an array that it is given. */
    private List<Touch> through(Step.Call call, Variable parameter, Touch whole) {
        if (calls == DEEPEST_CALL) {
            return List.of(whole);
        }
        CalleeView view = new CalleeView(call, around, outer.symbols());
        List<Optional<Touch>> found = of(view.body(), whole.formulas(), around, calls + 1).stream()
                .filter(inner -> inner.array().equals(parameter) && inner.writes() == whole.writes())
                .map(inner -> view.translated(inner, whole))
                .toList();
        return found.contains(Optional.<Touch>empty())
                ? List.of(whole)
                : found.stream().flatMap(Optional::stream).toList();
    }

    private void write(Expr target, Place place) {
        touch(target, true, place);
        if (Cells.subscriptsOf(target).stream()
                .allMatch(subscript -> place.formulas().affine(subscript).isPresent())) {
            defined.add(Exprs.withoutSpans(target));
        }
    }

    private void touch(Expr cell, boolean writes, Place place) {
        boolean ownValue = defined.contains(Exprs.withoutSpans(cell))
                || (cell instanceof Variable scalar
                        && (ownCounters.contains(scalar)
                                || outer.counters().containsKey(scalar)
                                || outer.symbols().isParameter(scalar)));
        if (writes || !ownValue) {
            Span own = cell instanceof Expr.Apply apply && !apply.span().equals(Span.NONE) ? apply.span() : span;
            touches.add(new Touch(
                    cell,
                    Cells.subscriptsOf(cell),
                    writes,
                    place.formulas(),
                    place.context(),
                    place.certain(),
                    null,
                    own));
        }
    }
}
