package ropewalk.scop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.types.Type;

/**
 * Reads integer expressions and conditions as piecewise affine ones, with an existential for each quotient. What is not
 * affine, or has too many pieces, gives null.
 *
 * @param counters the value of each counter that is in scope
 */
record Formulas(Symbols symbols, Map<Variable, Affine> counters) {
    private static final int MOST_PIECES = 48;

    /** The value of an expression where a condition holds. An expression's cases cover every point. */
    record Case(Condition when, Affine value) {}

    Formulas with(Variable counter, Affine value) {
        Map<Variable, Affine> more = new HashMap<>(counters);
        more.put(counter, value);
        return new Formulas(symbols, more);
    }

    Optional<Affine> affine(Expr expression) {
        List<Case> cases = cases(expression);
        return cases != null && cases.size() == 1 && cases.get(0).when().equals(Condition.TRUE)
                ? Optional.of(cases.get(0).value())
                : Optional.empty();
    }

    /** Where a condition on the expression's value holds. */
    @Nullable
    Condition where(Expr expression, Function<Affine, Condition> test) {
        List<Case> cases = cases(expression);
        return cases == null
                ? null
                : cases.stream()
                        .map(one -> one.when().and(test.apply(one.value())))
                        .reduce(Condition.FALSE, Condition::or);
    }

    /** The values that a loop gives its counter. */
    @Nullable
    Condition range(Step.Count loop, Affine counter) {
        long stride = Counts.stride(loop).orElse(0);
        if (stride == 0) {
            return null;
        }
        return both(
                where(loop.first(), first -> start(first, counter, stride)),
                where(loop.last(), last -> beyond(last, counter, stride)));
    }

    /** The values that a counter would take if it never stopped. */
    Condition start(Affine first, Affine counter, long stride) {
        Condition onwards = beyond(counter, first, stride);
        return Math.abs(stride) == 1
                ? onwards
                : onwards.and(Condition.of(Constraint.equal(
                        counter, first.plus(symbols.existential().times(stride)))));
    }

    /** What is known of the counter of a loop that has no {@link #range}. */
    Condition limits(Step.Count loop, Affine counter) {
        if (loop.direction() == Step.Direction.BY_STEP) {
            return Condition.TRUE;
        }
        long sign = loop.direction() == Step.Direction.UP ? 1 : -1;
        Condition end = where(loop.last(), last -> beyond(last, counter, sign));
        // A step that is only known at run time may lead away from the last value until something leaves the loop.
        Condition start = Counts.stride(loop).isPresent()
                        || Steps.all(loop.body())
                                .noneMatch(step -> step instanceof Step.Goto || step instanceof Step.Return)
                ? where(loop.first(), first -> beyond(counter, first, sign))
                : null;
        return Objects.requireNonNullElse(start, Condition.TRUE).and(Objects.requireNonNullElse(end, Condition.TRUE));
    }

    static Condition beyond(Affine later, Affine earlier, long direction) {
        return Condition.of(direction > 0 ? Constraint.atLeast(later, earlier) : Constraint.atMost(later, earlier));
    }

    /** Exactly where a condition has the given truth. */
    @Nullable
    Condition holds(Expr condition, boolean truth) {
        return condition(condition, truth, null);
    }

    /** At least where a condition has the given truth. */
    Condition mayHold(Expr condition, boolean truth) {
        return Objects.requireNonNullElse(condition(condition, truth, Condition.TRUE), Condition.TRUE);
    }

    private @Nullable Condition condition(Expr condition, boolean truth, @Nullable Condition unknown) {
        if (condition instanceof Expr.Constant) {
            return condition.equals(Exprs.TRUE) == truth ? Condition.TRUE : Condition.FALSE;
        }
        if (!(condition instanceof Expr.Apply apply && apply.operation() instanceof Primitive primitive)) {
            return unknown;
        }
        Condition result = switch (primitive) {
            case NOT -> condition(apply.operand(0), !truth, unknown);
            case AND, OR -> {
                Condition left = condition(apply.operand(0), truth, unknown);
                Condition right = condition(apply.operand(1), truth, unknown);
                yield (primitive == Primitive.AND) == truth ? both(left, right) : either(left, right);
            }
            case CHOOSE ->
                either(
                        both(condition(apply.operand(0), true, unknown), condition(apply.operand(1), truth, unknown)),
                        both(condition(apply.operand(0), false, unknown), condition(apply.operand(2), truth, unknown)));
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL -> comparison(primitive, apply, truth);
            default -> null;
        };
        return result == null ? unknown : result;
    }

    private @Nullable Condition comparison(Primitive test, Expr.Apply apply, boolean truth) {
        if (!Exprs.isIntegral(apply.operand(0).type())) {
            return null;
        }
        Expr difference =
                Expr.Apply.of(Primitive.SUBTRACT, apply.operand(0).type(), apply.operand(0), apply.operand(1));
        if (cases(apply.operand(0)) == null || cases(apply.operand(1)) == null) {
            return null;
        }
        return where(difference, value -> switch (test) {
            case LESS -> truth ? negative(value) : natural(value);
            case LESS_EQUAL -> truth ? natural(value.negate()) : negative(value.negate());
            default ->
                (test == Primitive.EQUAL) == truth
                        ? Condition.of(new Constraint(value, true))
                        : negative(value).or(negative(value.negate()));
        });
    }

    private static Condition natural(Affine value) {
        return Condition.of(new Constraint(value, false));
    }

    private static Condition negative(Affine value) {
        return natural(value.negate().plus(-1));
    }

    private static @Nullable Condition both(@Nullable Condition left, @Nullable Condition right) {
        return left == null || right == null || left.size() * right.size() > MOST_PIECES ? null : left.and(right);
    }

    private static @Nullable Condition either(@Nullable Condition left, @Nullable Condition right) {
        return left == null || right == null ? null : left.or(right);
    }

    private @Nullable List<Case> cases(Expr expression) {
        if (!Exprs.isIntegral(expression.type())) {
            return null;
        } else if (Exprs.valueOf(expression).isPresent()) {
            return always(Affine.of(Exprs.valueOf(expression).getAsLong()));
        } else if (expression instanceof Variable variable && counters.containsKey(variable)) {
            return always(counters.get(variable));
        }
        List<Case> cases = expression instanceof Expr.Apply apply && apply.operation() instanceof Primitive primitive
                ? operation(primitive, apply)
                : null;
        if (cases != null && cases.stream().mapToInt(one -> one.when().size()).sum() <= MOST_PIECES) {
            return cases;
        }
        return symbols.isInvariant(expression) ? always(symbols.parameter(expression)) : null;
    }

    private @Nullable List<Case> operation(Primitive primitive, Expr.Apply apply) {
        return switch (primitive) {
            case CAST ->
                apply.operand(0).type() == Type.Scalar.BOOLEAN
                        ? choice(apply.operand(0), Expr.Constant.of(1), Expr.Constant.of(0))
                        : cases(apply.operand(0));
            case CHOOSE -> choice(apply.operand(0), apply.operand(1), apply.operand(2));
            case NEGATE -> then(cases(apply.operand(0)), value -> always(value.negate()));
            case ABSOLUTE -> then(cases(apply.operand(0)), value -> bySign(value, value, value.negate()));
            case ADD,
                    SUBTRACT,
                    MULTIPLY,
                    MINIMUM,
                    MAXIMUM,
                    DIVIDE,
                    REMAINDER,
                    MODULO,
                    FLOOR_DIVIDE,
                    SHIFT_LEFT,
                    SHIFT_RIGHT,
                    BIT_AND -> {
                List<Case> rights = cases(apply.operand(1));
                yield then(cases(apply.operand(0)), left -> then(rights, right -> binary(primitive, left, right)));
            }
            default -> null;
        };
    }

    private @Nullable List<Case> binary(Primitive primitive, Affine left, Affine right) {
        long number = right.isConstant() ? right.constant() : 0;
        boolean shifts = right.isConstant() && number >= 0 && number < 31;
        return switch (primitive) {
            case ADD -> always(left.plus(right));
            case SUBTRACT -> always(left.minus(right));
            case MULTIPLY ->
                left.isConstant()
                        ? always(right.times(left.constant()))
                        : right.isConstant() ? always(left.times(number)) : null;
            case MINIMUM -> bySign(left.minus(right), right, left);
            case MAXIMUM -> bySign(left.minus(right), left, right);
            case DIVIDE ->
                then(truncated(left, Math.abs(number)), quotient -> always(quotient.times(Long.signum(number))));
            case REMAINDER -> rest(left, truncated(left, Math.abs(number)), Math.abs(number));
            case FLOOR_DIVIDE -> floor(left, number);
            case MODULO -> rest(left, floor(left, number), number);
            case SHIFT_LEFT -> shifts ? always(left.times(1L << number)) : null;
            case SHIFT_RIGHT -> shifts ? floor(left, 1L << number) : null;
            default ->
                Long.bitCount(number + 1) == 1 && number > 0 && number < 1 << 16
                        ? rest(left, floor(left, number + 1), number + 1)
                        : null;
        };
    }

    private static @Nullable List<Case> rest(Affine dividend, @Nullable List<Case> quotients, long divisor) {
        return then(quotients, quotient -> always(dividend.minus(quotient.times(divisor))));
    }

    private @Nullable List<Case> truncated(Affine dividend, long divisor) {
        if (dividend.isConstant() && divisor > 0) {
            return always(Affine.of(dividend.constant() / divisor));
        }
        return then(bySign(dividend, dividend, dividend.plus(divisor - 1)), raised -> floor(raised, divisor));
    }

    private @Nullable List<Case> floor(Affine dividend, long divisor) {
        if (divisor <= 0) {
            return null;
        }
        Affine quotient = symbols.existential();
        Affine rest = dividend.minus(quotient.times(divisor));
        return List.of(new Case(natural(rest).and(negative(rest.plus(-divisor))), quotient));
    }

    private @Nullable List<Case> choice(Expr condition, Expr then, Expr otherwise) {
        Condition yes = holds(condition, true);
        Condition no = holds(condition, false);
        if (yes == null || no == null) {
            return null;
        }
        return then(
                List.of(new Case(yes, Affine.of(1)), new Case(no, Affine.of(0))),
                chosen -> cases(chosen.constant() == 1 ? then : otherwise));
    }

    private static List<Case> bySign(Affine tested, Affine ifNatural, Affine ifNegative) {
        return tested.isConstant()
                ? always(tested.constant() >= 0 ? ifNatural : ifNegative)
                : List.of(new Case(natural(tested), ifNatural), new Case(negative(tested), ifNegative));
    }

    private static List<Case> always(Affine value) {
        return List.of(new Case(Condition.TRUE, value));
    }

    private static @Nullable List<Case> then(@Nullable List<Case> cases, Function<Affine, @Nullable List<Case>> next) {
        if (cases == null) {
            return null;
        }
        List<Case> result = new ArrayList<>();
        for (Case first : cases) {
            List<Case> seconds = next.apply(first.value());
            if (seconds == null) {
                return null;
            }
            seconds.forEach(second -> result.add(new Case(first.when().and(second.when()), second.value())));
        }
        return result;
    }
}
