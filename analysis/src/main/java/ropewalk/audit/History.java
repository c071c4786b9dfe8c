package ropewalk.audit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import ropewalk.audit.Touches.Touch;
import ropewalk.ir.Primitive;

/** The values that one element takes when its touches come in some order, each as a hash of the writes that made it. */
final class History {
    private long base;
    /** Of the updates since {@link #base}, which count in any order. */
    private long terms;

    private @Nullable Primitive operator;

    /** What each touch sees if it is a plain read, by its place in the source's order, and then the last value. */
    static List<Long> of(List<Touch> touches, List<Integer> order) {
        History history = new History();
        List<Long> seen = new ArrayList<>(Collections.nCopies(touches.size(), 0L));
        for (int place : order) {
            Touch touch = touches.get(place);
            if (touch.writes()) {
                history.write(touch, mix(place + 1L));
            } else if (touch.update() == null) {
                seen.set(place, history.value());
            }
        }
        seen.add(history.value());
        return seen;
    }

    private void write(Touch touch, long mark) {
        if (touch.update() == null) {
            base = touch.certain() ? mark : mix(value()) + mark;
            terms = 0;
        } else if (touch.update() == operator) {
            terms += mark;
        } else {
            base = value();
            terms = mark;
        }
        operator = touch.update();
    }

    private long value() {
        return mix(base) + terms;
    }

    private static long mix(long bits) {
        return new SplittableRandom(bits).nextLong();
    }
}
