package ropewalk.lesson;

import static ropewalk.source.Prose.count;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import ropewalk.linear.Matrix;

/** What a figure comes to. Each kind prints as a lesson shows it. */
sealed interface Value {
    /** Reads a value of this kind, or throws {@link IllegalArgumentException} with advice on how to write one. */
    Value read(String text);

    /** Why another value of this kind is not right, in words that do not give this one away. */
    Optional<String> faultOf(Value given);

    /** A number, or a matrix in brackets, or an offset in parentheses. */
    static Value constant(String text) {
        if (text.startsWith("[")) {
            return new Exact(Matrix.parse(text));
        }
        return text.startsWith("(") ? Tuple.parse(text) : Amount.of(0).read(text);
    }

    /** A number, to two decimal places. */
    record Amount(BigDecimal number) implements Value {
        public Amount {
            number = number.setScale(2, RoundingMode.HALF_UP);
        }

        static Amount of(long number) {
            return new Amount(BigDecimal.valueOf(number));
        }

        @Override
        public Amount read(String text) {
            String number = text.strip().replace('−', '-');
            if (!number.matches("[-+]?([0-9]{1,18}|[1-9][0-9]{0,2}([, ][0-9]{3}){1,5})(\\.[0-9]{1,18})?")) {
                throw new IllegalArgumentException("expected a number, such as 1200 or 1.25");
            }
            return new Amount(new BigDecimal(number.replaceAll("[, ]", "")));
        }

        @Override
        public Optional<String> faultOf(Value given) {
            int order = ((Amount) given).number.compareTo(number);
            return order == 0
                    ? Optional.empty()
                    : Optional.of(order > 0 ? "It is less than that." : "It is more than that.");
        }

        @Override
        public String toString() {
            return new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(number);
        }
    }

    /** A matrix that only its equal matches. */
    record Exact(Matrix matrix) implements Value {
        @Override
        public Exact read(String text) {
            return new Exact(Matrix.parse(text));
        }

        @Override
        public Optional<String> faultOf(Value given) {
            Matrix other = ((Exact) given).matrix;
            Optional<String> fault = wrongShape(matrix, other);
            for (int row = 0; fault.isEmpty() && row < matrix.rows(); row++) {
                if (!other.row(row).equals(matrix.row(row))) {
                    fault = Optional.of(
                            matrix.rows() == 1 ? "Its shape is right." : "Look again at row " + (row + 1) + ".");
                }
            }
            return fault;
        }

        @Override
        public String toString() {
            return matrix.toString();
        }
    }

    /** T, in place of which any other solution of T·F = L will do. */
    record Aligning(Matrix matrix, Matrix access, Matrix written) implements Value {
        @Override
        public Aligning read(String text) {
            return new Aligning(Matrix.parse(text), access, written);
        }

        @Override
        public Optional<String> faultOf(Value given) {
            Matrix t = ((Aligning) given).matrix;
            return wrongShape(matrix, t)
                    .or(() -> Optional.of(t.times(access))
                            .filter(product -> !product.equals(written))
                            .map(product -> "That makes T·F = " + product + ", and L is " + written + "."));
        }

        @Override
        public String toString() {
            return matrix.toString();
        }
    }

    /** An offset, which may be written as a row or as a column. */
    record Tuple(Matrix row) implements Value {
        static Tuple parse(String text) {
            return new Tuple(Matrix.parse(text.replaceAll("[();\\[\\]]", " ")));
        }

        @Override
        public Tuple read(String text) {
            return parse(text);
        }

        @Override
        public Optional<String> faultOf(Value given) {
            Matrix other = ((Tuple) given).row;
            if (other.columns() != row.columns()) {
                return Optional.of("It has " + count(row.columns(), "component") + ".");
            }
            return other.equals(row) ? Optional.empty() : Optional.of("Check the order and the signs.");
        }

        @Override
        public String toString() {
            return row.entries().get(0).stream().map(Matrix::text).collect(Collectors.joining(", ", "(", ")"));
        }
    }

    record Words(String text) implements Value {
        @Override
        public Words read(String other) {
            return new Words(other.strip().toLowerCase(Locale.ROOT));
        }

        @Override
        public Optional<String> faultOf(Value given) {
            return equals(given) ? Optional.empty() : Optional.of("");
        }

        @Override
        public String toString() {
            return text;
        }
    }

    private static Optional<String> wrongShape(Matrix wanted, Matrix given) {
        return wanted.rows() == given.rows() && wanted.columns() == given.columns()
                ? Optional.empty()
                : Optional.of(
                        "It has " + count(wanted.rows(), "row") + " and " + count(wanted.columns(), "column") + ".");
    }
}
