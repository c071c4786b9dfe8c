package ropewalk.verify;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import ropewalk.interpret.Value;
import ropewalk.runtime.DeepStack;
import ropewalk.runtime.FibreType;

/** Finds the first place at which a result differs from the interpreter's. */
final class Comparison {
    /** Floating-point values agree if they are within so many units in the last place, plus an absolute amount. */
    record Tolerance(int ulps, double absolute) {
        static final Tolerance EXACT = new Tolerance(0, 0);
    }

    private static final int SHOWN_STEPS = 12;

    private final Tolerance tolerance;
    /** The way from the difference out to the result, gathered as the walk unwinds. */
    private final Deque<String> steps = new ArrayDeque<>();

    private double widestGap;

    private Comparison(Tolerance tolerance) {
        this.tolerance = tolerance;
    }

    /** The place and both values, as in {@code , element [3,4]: the run gave 7, the interpreter 8}. */
    static Optional<String> difference(Value expected, Value actual, FibreType type, Tolerance tolerance) {
        Comparison comparison = new Comparison(tolerance);
        return DeepStack.call(() -> Optional.ofNullable(comparison.compare(expected, actual, type)))
                .map(values -> comparison.place() + ": " + values);
    }

    /** The widest gap between corresponding floating-point values, as far as the two agree otherwise. */
    static double widestGap(Value first, Value second, FibreType type) {
        Comparison comparison = new Comparison(new Tolerance(0, Double.MAX_VALUE));
        DeepStack.call(() -> Optional.ofNullable(comparison.compare(first, second, type)));
        return comparison.widestGap;
    }

    private @Nullable String compare(Value expected, Value actual, FibreType type) {
        if (expected instanceof Value.Array wanted && actual instanceof Value.Array got) {
            return compareArrays(wanted, got, type);
        }
        if (expected instanceof Value.Rec wanted && actual instanceof Value.Rec got) {
            String found = null;
            for (int i = 0; found == null && i < wanted.fields().size(); i++) {
                found = comparePart(
                        "field", wanted.fields().get(i), got.fields().get(i), type, i);
            }
            return found;
        }
        if (expected instanceof Value.Union wanted && actual instanceof Value.Union got) {
            return wanted.tag() == got.tag()
                    ? comparePart("tag", wanted.payload(), got.payload(), type, wanted.tag())
                    : both(tag(wanted, type), tag(got, type));
        }
        return expected.equals(actual) || near(expected, actual) ? null : both(text(expected), text(actual));
    }

    private @Nullable String compareArrays(Value.Array wanted, Value.Array got, FibreType type) {
        if (wanted.low() != got.low() || wanted.size() != got.size()) {
            return both(bounds(wanted), bounds(got));
        }
        for (int i = 0; i < wanted.size(); i++) {
            String found = compare(wanted.elements().get(i), got.elements().get(i), type.element());
            if (found != null) {
                steps.push(", element [" + (wanted.low() + i) + "]");
                return found;
            }
        }
        return null;
    }

    private @Nullable String comparePart(String sort, Value expected, Value actual, FibreType whole, int index) {
        String found = compare(expected, actual, whole.part(index));
        if (found != null) {
            steps.push(", " + sort + " " + whole.parts().get(index).name());
        }
        return found;
    }

    private boolean near(Value expected, Value actual) {
        if (expected instanceof Value.Real wanted && actual instanceof Value.Real got) {
            return near(wanted.value(), got.value(), Math.ulp(wanted.value()));
        }
        return expected instanceof Value.DoubleReal wanted
                && actual instanceof Value.DoubleReal got
                && near(wanted.value(), got.value(), Math.ulp(wanted.value()));
    }

    private boolean near(double wanted, double got, double ulp) {
        double gap = Math.abs(wanted - got);
        if (!Double.isFinite(gap) || tolerance.equals(Tolerance.EXACT)) {
            return false;
        }
        widestGap = Math.max(widestGap, gap);
        return gap <= tolerance.ulps() * ulp + tolerance.absolute();
    }

    private String place() {
        List<String> shown = new ArrayList<>(steps);
        if (shown.size() > SHOWN_STEPS) {
            shown.subList(SHOWN_STEPS, shown.size()).clear();
            shown.add(", and " + (steps.size() - SHOWN_STEPS) + " levels further in");
        }
        return String.join("", shown).replace("], element [", ",");
    }

    private static String both(String expected, String actual) {
        return "the run gave " + actual + ", the interpreter " + expected;
    }

    private static String bounds(Value.Array array) {
        return "the bounds " + array.low() + "," + array.high();
    }

    private static String tag(Value.Union union, FibreType type) {
        return "the tag " + type.parts().get(union.tag()).name();
    }

    private static String text(Value scalar) {
        if (scalar instanceof Value.Bool bool) {
            return bool.value() ? "T" : "F";
        }
        if (scalar instanceof Value.Char character) {
            return "character(" + character.code() + ")";
        }
        if (scalar instanceof Value.Real real) {
            return Float.toString(real.value());
        }
        if (scalar instanceof Value.DoubleReal real) {
            return Double.toString(real.value());
        }
        return scalar instanceof Value.Int integer ? Integer.toString(integer.value()) : "nil";
    }
}
