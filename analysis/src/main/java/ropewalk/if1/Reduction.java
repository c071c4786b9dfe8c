package ropewalk.if1;

import java.util.Arrays;
import java.util.Optional;

/** What the literal on port 1 of a reducing node names. On booleans, sum is or and product is and. */
public enum Reduction {
    SUM,
    PRODUCT,
    LEAST,
    GREATEST,
    CATENATE;

    public static Optional<Reduction> named(Operand operand) {
        return Arrays.stream(values())
                .filter(reduction -> operand instanceof Operand.Literal literal
                        && reduction.name().equalsIgnoreCase(literal.text()))
                .findFirst();
    }
}
