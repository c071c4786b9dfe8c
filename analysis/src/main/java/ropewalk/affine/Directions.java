package ropewalk.affine;

import java.util.ArrayList;
import java.util.List;
import ropewalk.sets.Allowance;
import ropewalk.sets.Frame;

/** A basis of the integer vectors along which some forms do not change. */
public record Directions(List<long[]> basis) {
    static final int PRODUCTS_PER_STEP = 8;

    /** Forwards along each of a statement's loops, outermost first. */
    static Directions of(Statement statement) {
        List<long[]> basis = new ArrayList<>();
        for (int depth = 0; depth < statement.depth(); depth++) {
            basis.add(statement.forwards(depth));
        }
        return new Directions(basis);
    }

    static Directions all(int width) {
        List<long[]> basis = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            basis.add(new long[width]);
            basis.get(column)[column] = 1;
        }
        return new Directions(basis);
    }

    public int size() {
        return basis.size();
    }

    /** The last vector along which a form changes, or −1. */
    public int moving(long[] form) {
        int index = basis.size() - 1;
        while (index >= 0 && Frame.dot(form, basis.get(index)) == 0) {
            index--;
        }
        return index;
    }

    /** That vector, or zero if the form does not change. */
    public long[] across(long[] form) {
        int index = moving(form);
        return index < 0 ? new long[form.length] : basis.get(index);
    }

    /** Those along which one more form does not change. */
    public Directions holding(long[] form) {
        Allowance.charge(1 + (long) basis.size() * form.length / PRODUCTS_PER_STEP);
        int index = moving(form);
        if (index < 0) {
            return this;
        }
        List<long[]> rest = new ArrayList<>(basis);
        long[] pivot = rest.remove(index);
        long rate = Frame.dot(form, pivot);
        rest.replaceAll(vector -> {
            long change = Frame.dot(form, vector);
            return change == 0 ? vector : Frame.direction(Math.abs(rate), vector, -Long.signum(rate) * change, pivot);
        });
        return new Directions(rest);
    }
}
