package ropewalk.linear;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.fraction.BigFraction;
import org.apache.commons.math3.util.ArithmeticUtils;
import ropewalk.sets.Affine;

/** An entry of an offset vector such as t: an affine form in the sizes over a positive denominator, in lowest terms. */
public record Offset(Affine numerator, long denominator) {
    public Offset {
        long common = ArithmeticUtils.gcd(denominator, numerator.constant());
        for (String name : numerator.variables()) {
            common = ArithmeticUtils.gcd(common, numerator.coefficient(name));
        }
        Affine reduced = Affine.of(numerator.constant() / common);
        for (String name : numerator.variables()) {
            reduced = reduced.plus(Affine.variable(name).times(numerator.coefficient(name) / common));
        }
        numerator = reduced;
        denominator /= common;
    }

    /** Σ coefficients[k]·terms[k]. */
    public static Affine dot(List<Long> coefficients, List<Affine> terms) {
        return IntStream.range(0, coefficients.size())
                .mapToObj(k -> terms.get(k).times(coefficients.get(k)))
                .reduce(Affine.of(0), Affine::plus);
    }

    /** The vector −M·f. */
    public static List<Offset> negatedProduct(Matrix matrix, List<Affine> vector) {
        return IntStream.range(0, matrix.rows())
                .mapToObj(row -> new Offset(dot(matrix.numerators(row), vector).negate(), matrix.denominator(row)))
                .toList();
    }

    public Offset plus(Affine whole) {
        return new Offset(numerator.plus(whole.times(denominator)), denominator);
    }

    public boolean isInteger() {
        return denominator == 1 && numerator.isConstant();
    }

    /** {@code 2}, {@code n-1}, {@code 1/2}, {@code (n-1)/2}. */
    @Override
    public String toString() {
        if (numerator.isConstant()) {
            return Matrix.text(new BigFraction(numerator.constant(), denominator));
        }
        boolean oneTerm = numerator.variables().size() == 1 && numerator.constant() == 0;
        return denominator == 1
                ? numerator.toString()
                : (oneTerm ? numerator : "(" + numerator + ")") + "/" + denominator;
    }
}
