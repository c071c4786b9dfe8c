package ropewalk.affine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** One coordinate of a schedule: a form for each statement of a nest. Callers must not change the arrays. */
public final class Row {
    private final Map<Statement, long[]> forms;

    private Row(Map<Statement, long[]> forms) {
        this.forms = forms;
    }

    public static Row of(List<Statement> statements, Function<Statement, long[]> form) {
        Map<Statement, long[]> forms = new HashMap<>();
        for (Statement statement : statements) {
            forms.put(statement, form.apply(statement));
        }
        return new Row(forms);
    }

    /** The source's loop at a depth that all the statements reach. */
    public static Row loop(List<Statement> statements, int depth) {
        return of(statements, statement -> statement.forwards(depth));
    }

    /** The number 1 for column 0, and else a parameter. */
    static Row invariant(List<Statement> statements, int column) {
        return of(statements, statement -> {
            long[] form = new long[statement.width()];
            form[column] = 1;
            return form;
        });
    }

    public long[] at(Statement statement) {
        return Objects.requireNonNull(forms.get(statement));
    }

    /** This plus a multiple of another, for the statements that both have. */
    public Row plus(long factor, Row other) {
        Map<Statement, long[]> sums = new HashMap<>();
        forms.forEach((statement, form) -> {
            long[] added = other.forms.get(statement);
            if (added != null) {
                long[] sum = form.clone();
                for (int j = 0; j < sum.length; j++) {
                    sum[j] = Math.addExact(sum[j], Math.multiplyExact(factor, added[j]));
                }
                sums.put(statement, sum);
            }
        });
        return new Row(sums);
    }

    public Row times(long factor) {
        return plus(factor - 1, this);
    }

    /** This for our statements, and the other for its own. */
    public Row beside(Row other) {
        Map<Statement, long[]> both = new HashMap<>(other.forms);
        both.putAll(forms);
        return new Row(both);
    }
}
