package ropewalk.sets;

/** Says that the expression is at least zero or, for an equality, that it is zero. */
public record Constraint(Affine expression, boolean equality) {
    public static Constraint atLeast(Affine a, Affine b) {
        return new Constraint(a.minus(b), false);
    }

    public static Constraint atMost(Affine a, Affine b) {
        return atLeast(b, a);
    }

    public static Constraint equal(Affine a, Affine b) {
        return new Constraint(a.minus(b), true);
    }

    /** Such as {@code i >= 1}, {@code i <= n-1} or {@code a = i+j}: no variable is subtracted. */
    @Override
    public String toString() {
        Affine added = Affine.of(0);
        for (String name : expression.variables()) {
            added = added.plus(Affine.variable(name).times(Math.max(0, expression.coefficient(name))));
        }
        Affine subtracted = added.minus(expression.plus(-expression.constant()));
        int onRight = added.variables().size();
        int onLeft = subtracted.variables().size();
        if (onLeft > 0 && (onRight == 0 || onLeft < onRight || (onLeft == onRight && !equality))) {
            return subtracted + (equality ? " = " : " <= ") + added.plus(expression.constant());
        }
        return added + (equality ? " = " : " >= ") + subtracted.plus(-expression.constant());
    }
}
