package ropewalk.linear;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;

/** An immutable rational matrix. Unlike those of Commons Math, it may have no rows. Indices count from 0. */
public record Matrix(int columns, List<List<BigFraction>> entries) {
    public Matrix {
        entries = entries.stream().map(List::copyOf).toList();
        if (entries.stream().anyMatch(row -> row.size() != columns)) {
            throw new IllegalArgumentException("the rows of a matrix must have the same length");
        }
    }

    public static Matrix of(int rows, int columns, BiFunction<Integer, Integer, BigFraction> entry) {
        List<List<BigFraction>> entries = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            List<BigFraction> values = new ArrayList<>();
            for (int column = 0; column < columns; column++) {
                values.add(entry.apply(row, column));
            }
            entries.add(values);
        }
        return new Matrix(columns, entries);
    }

    public static Matrix ofRow(long... values) {
        return of(1, values.length, (row, column) -> new BigFraction(values[column]));
    }

    /** Ones on the diagonal, zeros elsewhere. */
    public static Matrix identity(int rows, int columns) {
        return of(rows, columns, (row, column) -> row.equals(column) ? BigFraction.ONE : BigFraction.ZERO);
    }

    public static Matrix zero(int rows, int columns) {
        return of(rows, columns, (row, column) -> BigFraction.ZERO);
    }

    /** Reads rows split by {@code ;}, such as {@code 1 0; 0 1/2}, with or without brackets and commas. */
    public static Matrix parse(String text) {
        List<List<BigFraction>> rows = Arrays.stream(text.replace('−', '-').split(";|]\\s*,?\\s*\\["))
                .map(row -> Arrays.stream(row.split("[\\s,\\[\\]]+"))
                        .filter(entry -> !entry.isEmpty())
                        .map(Matrix::fraction)
                        .toList())
                .filter(row -> !row.isEmpty())
                .toList();
        if (rows.isEmpty()) {
            throw new IllegalArgumentException("a matrix needs at least one entry, as in '1 0; 0 1'");
        }
        return new Matrix(rows.get(0).size(), rows);
    }

    private static BigFraction fraction(String text) {
        if (!text.matches("[-+]?[0-9]{1,4}(/[1-9][0-9]{0,3})?")) {
            throw new IllegalArgumentException("'" + text + "' is not an integer or fraction of up to four digits");
        }
        int slash = text.indexOf('/');
        return slash < 0
                ? new BigFraction(Integer.parseInt(text))
                : new BigFraction(
                        Integer.parseInt(text.substring(0, slash)), Integer.parseInt(text.substring(slash + 1)));
    }

    /** {@code 3}, {@code -1/2}. */
    public static String text(BigFraction value) {
        return value.toString().replace(" ", "");
    }

    public int rows() {
        return entries.size();
    }

    public BigFraction get(int row, int column) {
        return entries.get(row).get(column);
    }

    public boolean isZero(int row, int column) {
        return get(row, column).getNumerator().signum() == 0;
    }

    public boolean isZeroColumn(int column) {
        return IntStream.range(0, rows()).allMatch(row -> isZero(row, column));
    }

    public boolean isZero() {
        return IntStream.range(0, columns).allMatch(this::isZeroColumn);
    }

    public boolean isIntegral() {
        return IntStream.range(0, rows()).allMatch(row -> denominator(row) == 1);
    }

    /** The least positive number that makes a row integral. */
    public long denominator(int row) {
        BigInteger common = BigInteger.ONE;
        for (BigFraction entry : entries.get(row)) {
            common = common.multiply(entry.getDenominator()).divide(common.gcd(entry.getDenominator()));
        }
        return common.longValueExact();
    }

    /** A row times its {@link #denominator}. */
    public List<Long> numerators(int row) {
        long scale = denominator(row);
        return entries.get(row).stream()
                .map(entry -> entry.multiply(scale).getNumerator().longValueExact())
                .toList();
    }

    public Matrix row(int row) {
        return new Matrix(columns, List.of(entries.get(row)));
    }

    /** The columns from {@code from} up to but not including {@code to}; those past the last are zero. */
    public Matrix slice(int from, int to) {
        return of(
                rows(),
                to - from,
                (row, column) -> from + column < columns ? get(row, from + column) : BigFraction.ZERO);
    }

    public Matrix above(Matrix lower) {
        return new Matrix(
                columns, Stream.concat(entries.stream(), lower.entries.stream()).toList());
    }

    public Matrix beside(Matrix right) {
        return transpose().above(right.transpose()).transpose();
    }

    public Matrix transpose() {
        return of(columns, rows(), (row, column) -> get(column, row));
    }

    public Matrix times(Matrix right) {
        if (columns != right.rows()) {
            throw new IllegalArgumentException("cannot multiply " + this + " by " + right);
        }
        return of(
                rows(),
                right.columns,
                (row, column) -> IntStream.range(0, columns)
                        .mapToObj(k -> get(row, k).multiply(right.get(k, column)))
                        .reduce(BigFraction.ZERO, BigFraction::add));
    }

    /** {@code [1 0; 0 1]}, which {@link #parse} reads back. */
    @Override
    public String toString() {
        return entries.stream()
                .map(row -> row.stream().map(Matrix::text).collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; ", "[", "]"));
    }
}
