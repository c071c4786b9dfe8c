package ropewalk.viz.space;

import java.util.OptionalInt;
import java.util.function.IntPredicate;

/**
 * How a section is put on show, from whatever side it is seen.
 *
 * @param focus the rank to single out: only what it holds and receives is coloured
 * @param pending whether playback has yet to reach a cell of the whole space, by its index
 */
public record Staging(OptionalInt focus, boolean apart, IntPredicate pending) {
    public static final Staging PLAIN = new Staging(OptionalInt.empty(), false, cell -> false);

    public Staging withFocus(OptionalInt rank) {
        return new Staging(rank, apart, pending);
    }

    public Staging withApart(boolean pulled) {
        return new Staging(focus, pulled, pending);
    }

    public Staging withPending(IntPredicate unreached) {
        return new Staging(focus, apart, unreached);
    }
}
