package ropewalk.sets;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An integer combination of named variables, plus a constant. The order of the terms does not affect equality. */
public final class Affine {
    private final Map<String, Long> terms;
    private final long constant;

    /** Keeps the map, which must hold no zero. */
    private Affine(Map<String, Long> terms, long constant) {
        this.terms = terms;
        this.constant = constant;
    }

    public static Affine of(long constant) {
        return new Affine(Map.of(), 0).plus(constant);
    }

    public static Affine variable(String name) {
        return new Affine(Map.of(name, 1L), 0);
    }

    public Affine plus(Affine other) {
        Map<String, Long> sum = new LinkedHashMap<>(terms);
        for (Map.Entry<String, Long> term : other.terms.entrySet()) {
            long coefficient = Checked.add(coefficient(term.getKey()), term.getValue());
            if (coefficient == 0) {
                sum.remove(term.getKey());
            } else {
                sum.put(term.getKey(), coefficient);
            }
        }
        return new Affine(sum, Checked.add(constant, other.constant));
    }

    public Affine plus(long offset) {
        return new Affine(terms, Checked.add(constant, offset));
    }

    public Affine minus(Affine other) {
        return plus(other.negate());
    }

    public Affine times(long factor) {
        if (factor == 0) {
            return of(0);
        }
        Map<String, Long> scaled = new LinkedHashMap<>();
        for (Map.Entry<String, Long> term : terms.entrySet()) {
            scaled.put(term.getKey(), Checked.multiply(term.getValue(), factor));
        }
        return new Affine(scaled, Checked.multiply(constant, factor));
    }

    public Affine negate() {
        return times(-1);
    }

    public long coefficient(String name) {
        return terms.getOrDefault(name, 0L);
    }

    public long constant() {
        return constant;
    }

    public boolean isConstant() {
        return terms.isEmpty();
    }

    /** The names with a coefficient other than zero, in the order in which they were added. */
    public Set<String> variables() {
        return Collections.unmodifiableSet(terms.keySet());
    }

    /** Replaces all the given variables at once, and keeps the others. */
    public Affine substitute(Map<String, Affine> replacements) {
        Affine result = of(constant);
        for (Map.Entry<String, Long> term : terms.entrySet()) {
            Affine replacement = replacements.get(term.getKey());
            result = result.plus((replacement == null ? variable(term.getKey()) : replacement).times(term.getValue()));
        }
        return result;
    }

    /** Throws IllegalArgumentException if a variable has no value. */
    public long evaluate(Map<String, Long> values) {
        long sum = constant;
        for (Map.Entry<String, Long> term : terms.entrySet()) {
            Long value = values.get(term.getKey());
            if (value == null) {
                throw new IllegalArgumentException(term.getKey() + " has no value in " + this);
            }
            sum = Checked.add(sum, Checked.multiply(term.getValue(), value));
        }
        return sum;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Affine that && constant == that.constant && terms.equals(that.terms);
    }

    @Override
    public int hashCode() {
        return 31 * terms.hashCode() + Long.hashCode(constant);
    }

    /** Such as {@code 2*i+j} or {@code n-i-1}: the added terms, the subtracted ones, then the constant. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (int sign = 1; sign >= -1; sign -= 2) {
            for (Map.Entry<String, Long> term : terms.entrySet()) {
                long size = term.getValue() * sign;
                if (size > 0) {
                    text.append(sign < 0 ? "-" : text.isEmpty() ? "" : "+");
                    text.append(size == 1 ? "" : size + "*").append(term.getKey());
                }
            }
        }
        if (constant != 0 || text.isEmpty()) {
            text.append(constant > 0 && !text.isEmpty() ? "+" : "").append(constant);
        }
        return text.toString();
    }
}
