package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;

/** The integer points at which some rows are zero and others at least zero. Mutable: the algorithms' working form. */
final class Polyhedron {
    /** The number of columns, the constant's included. */
    final int width;

    final List<long[]> equalities = new ArrayList<>();
    final List<long[]> inequalities = new ArrayList<>();

    Polyhedron(int width) {
        this.width = width;
    }

    Polyhedron copy() {
        Polyhedron copy = new Polyhedron(width);
        copy.addAll(this);
        return copy;
    }

    void addAll(Polyhedron other) {
        equalities.addAll(other.equalities);
        inequalities.addAll(other.inequalities);
    }

    Polyhedron and(Polyhedron other) {
        Polyhedron both = copy();
        both.addAll(other);
        return both;
    }

    Polyhedron and(long[] inequality) {
        Polyhedron both = copy();
        both.inequalities.add(inequality);
        return both;
    }

    Polyhedron andZero(long[] equality) {
        Polyhedron both = copy();
        both.equalities.add(equality);
        return both;
    }

    int size() {
        return equalities.size() + inequalities.size();
    }

    /** All the constraints as inequalities, two for each equality. */
    List<long[]> halfSpaces() {
        List<long[]> rows = new ArrayList<>(inequalities);
        for (long[] row : equalities) {
            rows.add(row);
            rows.add(Rows.negate(row));
        }
        return rows;
    }

    /** The rows whose last variable is in a range of columns, both ends included. */
    Polyhedron endingIn(int from, int to) {
        Polyhedron part = copy();
        part.equalities.removeIf(row -> Rows.last(row) < from || Rows.last(row) > to);
        part.inequalities.removeIf(row -> Rows.last(row) < from || Rows.last(row) > to);
        return part;
    }

    boolean uses(int column) {
        return anyUses(equalities, column) || anyUses(inequalities, column);
    }

    static boolean anyUses(List<long[]> rows, int column) {
        for (long[] row : rows) {
            if (column < row.length && row[column] != 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether one variable can lower a row without end, and break no constraint that held. */
    boolean escapes(long[] row) {
        for (int column = 1; column < row.length; column++) {
            if (row[column] != 0 && !stops(column, row[column] > 0) && !anyUses(equalities, column)) {
                return true;
            }
        }
        return false;
    }

    private boolean stops(int column, boolean below) {
        for (int i = 0; i < inequalities.size(); i++) {
            long coefficient = inequalities.get(i)[column];
            if (below ? coefficient > 0 : coefficient < 0) {
                return true;
            }
        }
        return false;
    }

    boolean contains(long[] point) {
        for (long[] row : equalities) {
            if (Rows.evaluate(row, point) != 0) {
                return false;
            }
        }
        for (long[] row : inequalities) {
            if (Rows.evaluate(row, point) < 0) {
                return false;
            }
        }
        return true;
    }

    /** A copy with its columns moved, as by {@link Rows#move}. */
    Polyhedron moved(int[] target, int newWidth) {
        Polyhedron moved = new Polyhedron(newWidth);
        for (long[] row : equalities) {
            moved.equalities.add(Rows.move(row, target, newWidth));
        }
        for (long[] row : inequalities) {
            moved.inequalities.add(Rows.move(row, target, newWidth));
        }
        return moved;
    }

    void substitute(int column, long[] value) {
        substitute(equalities, column, value);
        substitute(inequalities, column, value);
    }

    static void substitute(List<long[]> rows, int column, long[] value) {
        for (int i = 0; i < rows.size(); i++) {
            rows.set(i, Rows.substitute(rows.get(i), column, value));
        }
    }

    /** Uses an equality to clear a column in every row. Its own row, if present, becomes 0 = 0. */
    void cancel(long[] equality, int column) {
        for (int i = 0; i < equalities.size(); i++) {
            equalities.set(i, Rows.cancel(equalities.get(i), equality, column));
        }
        for (int i = 0; i < inequalities.size(); i++) {
            inequalities.set(i, Rows.cancel(inequalities.get(i), equality, column));
        }
    }

    /**
     * Divides each row by its content, drops constant rows, keeps the tightest of parallel inequalities, and turns
     * opposite ones that touch into equalities. Returns false on meeting a contradiction, and leaves the rows spoilt.
     */
    boolean normalise(Budget budget) {
        budget.spend(1 + size() + (long) size() * size() / 32);
        return normaliseInequalities() && normaliseEqualities();
    }

    private boolean normaliseEqualities() {
        int kept = 0;
        for (int i = 0; i < equalities.size(); i++) {
            long[] row = equalities.get(i);
            long content = Rows.content(row);
            if (content == 0 ? row[0] != 0 : row[0] % content != 0) {
                return false;
            }
            if (content != 0) {
                equalities.set(kept++, Rows.divide(row, row[Rows.last(row)] < 0 ? -content : content));
            }
        }
        truncate(equalities, kept);
        return true;
    }

    private boolean normaliseInequalities() {
        long[] hashes = new long[inequalities.size()];
        int kept = 0;
        for (int i = 0; i < hashes.length; i++) {
            long[] row = inequalities.get(i);
            long content = Rows.content(row);
            if (content == 0) {
                if (row[0] < 0) {
                    return false;
                }
                continue;
            }
            row = Rows.divide(row, content);
            long hash = linearHash(row);
            int twin = find(row, 1, hash, hashes, kept);
            if (twin < 0) {
                hashes[kept] = hash;
                inequalities.set(kept++, row);
            } else if (row[0] < inequalities.get(twin)[0]) {
                inequalities.set(twin, row);
            }
        }
        truncate(inequalities, kept);
        return joinOpposites(hashes);
    }

    private boolean joinOpposites(long[] hashes) {
        boolean[] joined = new boolean[inequalities.size()];
        for (int i = 0; i < joined.length; i++) {
            long[] row = inequalities.get(i);
            int opposite = find(row, -1, -hashes[i], hashes, i);
            if (opposite >= 0 && row[0] <= -inequalities.get(opposite)[0]) {
                if (row[0] < -inequalities.get(opposite)[0]) {
                    return false;
                }
                equalities.add(row);
                joined[i] = true;
                joined[opposite] = true;
            }
        }
        for (int i = joined.length - 1; i >= 0; i--) {
            if (joined[i]) {
                inequalities.remove(i);
            }
        }
        return true;
    }

    private int find(long[] row, int sign, long hash, long[] hashes, int end) {
        for (int i = 0; i < end; i++) {
            if (hashes[i] == hash && Rows.parallel(row, inequalities.get(i), sign)) {
                return i;
            }
        }
        return -1;
    }

    /** Linear in the coefficients, so that opposite rows have opposite hashes. */
    private static long linearHash(long[] row) {
        long hash = 0;
        for (int j = 1; j < row.length; j++) {
            hash = hash * 1_000_003 + row[j];
        }
        return hash;
    }

    private static void truncate(List<long[]> rows, int size) {
        while (rows.size() > size) {
            rows.remove(rows.size() - 1);
        }
    }
}
