package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.c.syntax.CParser.BinaryContext;
import ropewalk.c.syntax.CParser.ExpressionContext;
import ropewalk.c.syntax.CParser.LogicalContext;
import ropewalk.c.syntax.CParser.TermContext;
import ropewalk.c.syntax.Word;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.Span;

/** The head of a for loop that adds a step to a counter until it passes a bound. */
final class Counting {
    private static final Map<String, String> MIRRORED = Map.of("<", ">", "<=", ">=", ">", "<", ">=", "<=", "!=", "!=");

    private final Context context;
    private final Variable counter;
    private final Arithmetic type;
    private final Expr step;

    /** The rest of the loop's third clause. */
    private final List<Step> others;

    private final List<Expr> lasts = new ArrayList<>();
    private final Set<Step.Direction> directions = new HashSet<>();
    private boolean comparedUnsigned;

    private Counting(Context context, Variable counter, Expr step, List<Step> others) {
        this.context = context;
        this.counter = counter;
        this.type = context.symbols.of(counter).element();
        this.step = step;
        this.others = others;
    }

    static Optional<Counting> of(Context context, ExpressionContext test, List<Step> advance) {
        for (int i = 0; i < advance.size() && test.term().size() == 1; i++) {
            if (advance.get(i) instanceof Step.Assign assign
                    && assign.target() instanceof Variable counter
                    && Exprs.isIntegral(counter.type())
                    && !mention(advance.subList(i + 1, advance.size()), counter)) {
                List<Step> others = new ArrayList<>(advance);
                others.remove(i);
                Optional<Counting> found = offset(assign.value(), counter)
                        .map(step -> new Counting(
                                context,
                                counter,
                                Conversions.cast(context.macros.pinned(step), counter.type()),
                                others))
                        .filter(counting -> counting.bound(test.term(0)) && counting.directions.size() == 1);
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    Variable counter() {
        return counter;
    }

    /** The first clause's steps and the counted loop, unless the body upsets the counting. */
    Optional<List<Step>> steps(List<Step> start, List<Step> statement, Span test, Span span) {
        List<Step> body = Stream.concat(statement.stream(), others.stream()).toList();
        Step.Direction direction = directions.iterator().next();
        Expr last = lasts.stream()
                .reduce(direction == Step.Direction.UP ? Exprs::minimum : Exprs::maximum)
                .orElseThrow();
        List<Step> before = new ArrayList<>(start);
        Expr first = takeFirst(before);
        boolean local = !first.equals(counter)
                && !mention(before, counter)
                && before.removeIf(held -> held instanceof Step.Declare declare
                        && declare.variable().equals(counter));
        Invariance invariance = context.invariance;
        List<Step> round = Stream.concat(body.stream(), Stream.of(new Step.Assign(counter, counter, span)))
                .toList();
        boolean regular = invariance.isInvariant(counter, body)
                && invariance.isInvariant(last, round)
                && invariance.isInvariant(step, round)
                && Exprs.isHarmless(step)
                && (step instanceof Expr.Constant || Steps.all(body).noneMatch(Counting::leaves))
                && (!comparedUnsigned || type.isUnsigned() || direction == Step.Direction.UP)
                && Exprs.valueOf(step).orElse(0) <= Integer.MAX_VALUE
                && staysInRange(last, direction);
        if (!regular) {
            return Optional.empty();
        }
        Span whole = Statements.rest(span, before);
        if ((comparedUnsigned || type.isUnsigned())
                && direction == Step.Direction.UP
                && !Conversions.onlyGrows(first)) {
            // A start below zero is a huge number to the comparison, so that the loop does not run.
            Step loop = new Step.Count(
                    counter,
                    first,
                    last,
                    step,
                    direction,
                    local,
                    body,
                    Word.join(test, new Span(span.source(), span.end(), span.end())));
            List<Step> skipped = local ? List.of() : List.of(new Step.Assign(counter, first, test));
            before.add(new Step.If(Exprs.not(Conversions.isNegative(first)), List.of(loop), skipped, whole));
        } else {
            before.add(new Step.Count(counter, first, last, step, direction, local, body, whole));
        }
        return Optional.of(before);
    }

    /** Takes the counter's assignment out of the first clause, if it may be made last. */
    private Expr takeFirst(List<Step> start) {
        for (int i = start.size() - 1; i >= 0; i--) {
            if (start.get(i) instanceof Step.Assign assign && assign.target().equals(counter)) {
                List<Step> later = start.subList(i + 1, start.size());
                if (mention(later, counter) || !context.invariance.isInvariant(assign.value(), later)) {
                    break;
                }
                start.remove(i);
                return type == Arithmetic.UNSIGNED && !(assign.value() instanceof Expr.Constant)
                        ? assign.value()
                        : Conversions.wrap(assign.value(), type).expr();
            }
        }
        return counter;
    }

    /** Whether the value past the last one can be held, where C would have it wrap. */
    private boolean staysInRange(Expr last, Step.Direction direction) {
        if (type == Arithmetic.INT
                || type == Arithmetic.LONG
                || (type.isUnsigned() && direction == Step.Direction.UP)) {
            return true;
        } else if (type.isUnsigned()) {
            Expr past = Exprs.add(last, step);
            return step instanceof Expr.Constant && Conversions.onlyGrows(past);
        }
        Expr past = context.macros.folded(Exprs.add(last, step));
        return past instanceof Expr.Constant
                && Conversions.wrap(past, type).expr().equals(past);
    }

    /** Takes in a comparison, or several that are joined by {@code &&}. */
    private boolean bound(TermContext test) {
        TermContext bare = Phrases.bare(test);
        if (bare instanceof LogicalContext both && both.op.getText().equals("&&")) {
            return bound(both.term(0))
                    && bound(both.term(1))
                    && lasts.stream().skip(1).allMatch(Exprs::isHarmless);
        } else if (!(bare instanceof BinaryContext binary && MIRRORED.containsKey(binary.op.getText()))) {
            return false;
        }
        BinaryContext comparison = (BinaryContext) bare;
        try {
            Context.Prepared<List<Value>> sides = context.prepare(() -> comparison.term().stream()
                    .map(new Expressions(context)::value)
                    .toList());
            Value left = sides.result().get(0);
            Value right = sides.result().get(1);
            Arithmetic common = left.type().common(right.type());
            comparedUnsigned |= common.isUnsigned();
            String relation = comparison.op.getText();
            boolean alone = !(Phrases.withBrackets(comparison).getParent() instanceof LogicalContext);
            return sides.steps().isEmpty()
                    && !common.isFloating()
                    && (alone || !relation.equals("!="))
                    && (limit(left, relation, right) || limit(right, MIRRORED.getOrDefault(relation, relation), left));
        } catch (NotNumerical e) {
            return false;
        }
    }

    private boolean limit(Value counting, String relation, Value limit) {
        Expr bound = Conversions.index(limit);
        Expr offset = offset(Conversions.index(counting), counter).orElse(null);
        long stride = Exprs.valueOf(step).orElse(0);
        boolean up = relation.equals("!=") ? stride == 1 : relation.startsWith("<");
        boolean wraps = (counting.type().isUnsigned() || limit.type().isUnsigned())
                && (Exprs.valueOf(bound).orElse(0) < 0 || (offset != null && !Conversions.onlyGrows(offset)));
        if (offset == null
                || wraps
                || Trees.free(bound).contains(counter)
                || (relation.equals("!=") && (Math.abs(stride) != 1 || mayWrapTo(bound)))
                || (step instanceof Expr.Constant && Long.signum(stride) != (up ? 1 : -1))) {
            return false;
        }
        int strict = relation.equals("<=") || relation.equals(">=") ? 0 : up ? -1 : 1;
        Expr last = Exprs.add(Exprs.subtract(bound, offset), strict);
        if (Exprs.valueOf(last).isPresent()
                && !Exprs.equalsConstant(
                        Exprs.cast(last, counter.type()), Exprs.valueOf(last).getAsLong())) {
            return false;
        }
        lasts.add(Exprs.cast(last, counter.type()));
        directions.add(up ? Step.Direction.UP : Step.Direction.DOWN);
        return true;
    }

    /** Whether the counter may be meant to reach a bound by wrapping round. */
    private boolean mayWrapTo(Expr bound) {
        return type == Arithmetic.UNSIGNED
                ? Exprs.valueOf(context.macros.folded(bound)).orElse(0) > Integer.MAX_VALUE
                : type.storage().narrows();
    }

    /** What a sum adds to the counter. */
    private static Optional<Expr> offset(Expr sum, Variable counter) {
        if (sum.equals(counter)) {
            return Optional.of(Expr.Constant.of(0));
        }
        if (!(sum instanceof Expr.Apply apply) || !Exprs.isIntegral(sum.type())) {
            return Optional.empty();
        } else if (Exprs.is(apply, Primitive.CAST)) {
            return offset(apply.operand(0), counter);
        }
        boolean adds = Exprs.is(apply, Primitive.ADD);
        if ((adds || Exprs.is(apply, Primitive.SUBTRACT))
                && !Trees.free(apply.operand(1)).contains(counter)) {
            return offset(apply.operand(0), counter)
                    .map(inner -> adds ? Exprs.add(inner, apply.operand(1)) : Exprs.subtract(inner, apply.operand(1)));
        }
        return adds && !Trees.free(apply.operand(0)).contains(counter)
                ? offset(apply.operand(1), counter).map(inner -> Exprs.add(inner, apply.operand(0)))
                : Optional.empty();
    }

    private static boolean leaves(Step step) {
        return step instanceof Step.Return
                || step instanceof Step.Stop
                || (step instanceof Step.Goto jump && !jump.label().startsWith(".continue"));
    }

    /** Whether steps may read or write a variable. Calls and opaque steps are taken to. */
    private static boolean mention(List<Step> steps, Variable variable) {
        return Steps.all(steps)
                .anyMatch(step -> step instanceof Step.Call
                        || (step instanceof Step.Opaque opaque
                                && opaque.mentions().contains(variable))
                        || Steps.expressions(step).stream()
                                .anyMatch(held ->
                                        Steps.invokes(held) || Trees.free(held).contains(variable)));
    }
}
