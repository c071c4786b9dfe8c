package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the pieces of a set in isl's notation, with each constraint solved for its last variable. */
final class NotationPrinter {
    private final Piece piece;

    /** The text of each column from 1 on: a name, or a floor in full. They serve as the variables of expressions. */
    private final List<String> texts = new ArrayList<>();

    private NotationPrinter(Piece piece, Space space) {
        this.piece = piece;
        List<String> taken = new ArrayList<>(space.names());
        taken.forEach(name -> texts.add(Tokens.spell(name)));
        for (long[] floor : piece.floors()) {
            texts.add("floor(" + numerator(floor) + "/" + Piece.denominator(floor) + ")");
        }
        while (texts.size() < piece.body().width - 1) {
            texts.add(Space.addNumbered("e", taken));
        }
    }

    /** The tuples share out the set's dimensions: there is one for a set, and two for a relation. */
    static String print(IntegerSet set, List<List<String>> tuples) {
        List<String> conditions = new ArrayList<>();
        for (Piece piece : set.pieces()) {
            String condition = new NotationPrinter(piece, set.space()).condition();
            conditions.add(set.pieces().size() > 1 && condition.contains(" and ") ? "(" + condition + ")" : condition);
        }
        String formula = conditions.isEmpty() ? "false" : String.join(" or ", conditions);
        return (set.parameters().isEmpty() ? "" : tuple(set.parameters()) + " -> ") + "{ "
                + tuples.stream().map(NotationPrinter::tuple).collect(Collectors.joining(" -> "))
                + (formula.equals("true") ? "" : " : " + formula) + " }";
    }

    private static String tuple(List<String> names) {
        return names.stream().map(Tokens::spell).collect(Collectors.joining(", ", "[", "]"));
    }

    private String condition() {
        List<String> parts = new ArrayList<>();
        for (int column = 1; column < piece.body().width; column++) {
            addConstraints(column, parts);
        }
        String all = parts.isEmpty() ? "true" : String.join(" and ", parts);
        List<String> existentials = texts.subList(piece.firstExistential() - 1, texts.size());
        return existentials.isEmpty() ? all : "exists (" + String.join(", ", existentials) + " : " + all + ")";
    }

    /** Adds the constraints that end in a column. A lower and an upper bound on the same term make one chain. */
    private void addConstraints(int column, List<String> parts) {
        List<Solved> inequalities = new ArrayList<>();
        Polyhedron level = piece.body().endingIn(column, column);
        for (long[] row : level.equalities) {
            Solved solved = solve(row, true);
            parts.add(solved.term + " = " + solved.limit);
        }
        level.inequalities.forEach(row -> inequalities.add(solve(row, false)));
        while (!inequalities.isEmpty()) {
            Solved first = inequalities.remove(0);
            Solved second = inequalities.stream()
                    .filter(other -> other.term.equals(first.term) && other.lower != first.lower)
                    .findFirst()
                    .orElse(null);
            if (second == null) {
                parts.add(first.term + (first.lower ? " >= " : " <= ") + first.limit);
            } else {
                inequalities.remove(second);
                parts.add((first.lower ? first : second).limit + " <= " + first.term + " <= "
                        + (first.lower ? second : first).limit);
            }
        }
    }

    /** A row as a lower or upper limit on a term. */
    private record Solved(String term, boolean lower, Affine limit) {}

    private Solved solve(long[] row, boolean equality) {
        int column = Rows.last(row);
        Solved remainder = solveForRemainder(row, column, equality);
        if (remainder != null) {
            return remainder;
        }
        Affine rest = Space.affine(Rows.resize(row, column), texts);
        Affine term = Affine.variable(texts.get(column - 1)).times(Math.abs(row[column]));
        return new Solved(term.toString(), row[column] > 0, row[column] > 0 ? rest.negate() : rest);
    }

    /** A row that is ±(f − d·⌊f / d⌋) plus a constant reads better with mod. */
    private @Nullable Solved solveForRemainder(long[] row, int column, boolean equality) {
        if (column <= piece.free() || column >= piece.firstExistential()) {
            return null;
        }
        long[] floor = piece.floors().get(column - 1 - piece.free());
        int sign = -Long.signum(row[column]);
        if (!Rows.parallel(floor, row, sign)) {
            return null;
        }
        long modulus = Piece.denominator(floor);
        long limit = Checked.add(floor[0], -sign * row[0]);
        if (equality && limit >= 0 && limit < modulus) {
            String term = numerator(Rows.plus(floor, -floor[0])) + " mod " + modulus;
            return new Solved(term, true, Affine.of(Math.floorMod(-sign * row[0], modulus)));
        }
        return new Solved(numerator(floor) + " mod " + modulus, sign > 0, Affine.of(limit));
    }

    private String numerator(long[] floor) {
        String text = Space.affine(Rows.resize(floor, floor.length - 1), texts).toString();
        return texts.contains(text) ? text : "(" + text + ")";
    }
}
