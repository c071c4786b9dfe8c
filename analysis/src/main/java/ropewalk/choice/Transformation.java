package ropewalk.choice;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One transformation of an imperative program. It names its place by text, so that it outlasts edits elsewhere.
 *
 * @param at the heading of a statement, such as {@code for i} or {@code s = 5}; empty where it is for a whole procedure
 * @param occurrence which of the procedure's statements with that heading, counted from 1
 * @param factor how many times the outer counter a skew adds
 * @param trusting whether the user vouches that pointers do not overlap and that flattened rows stay within their length
 */
public record Transformation(Kind kind, String procedure, String at, int occurrence, int factor, boolean trusting) {
    private static final int LARGEST_FACTOR = 1000;

    public enum Kind {
        INTERCHANGE("interchange", "Interchange with the loop inside"),
        REVERSE("reverse", "Reverse the loop"),
        SKEW("skew", "Skew by the loop outside"),
        FUSE("fuse", "Fuse with the next loop"),
        FISSION("fission", "Split the loop before this statement"),
        SWAP("swap", "Swap with the next statement"),
        SUBSTITUTE("substitute", "Substitute this value forward"),
        PROPAGATE("propagate", "Propagate constants"),
        INLINE("inline", "Inline the call"),
        REMOVE_UNREACHABLE("remove-unreachable", "Remove unreachable code"),
        REMOVE_UNCALLED("remove-uncalled", "Remove uncalled routines");

        private final String word;
        private final String title;

        Kind(String word, String title) {
            this.word = word;
            this.title = title;
        }

        public static Kind parse(String word) {
            return Stream.of(values())
                    .filter(kind -> kind.word.equalsIgnoreCase(word))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("'" + word + "' is not a transformation: use "
                            + Stream.of(values()).map(Kind::word).collect(Collectors.joining(", "))));
        }

        /** As plans and the command line spell it. */
        public String word() {
            return word;
        }

        public String title() {
            return title;
        }

        /** Whether it needs a statement. The others are for the whole file. */
        public boolean isLocal() {
            return this != PROPAGATE && this != REMOVE_UNREACHABLE && this != REMOVE_UNCALLED;
        }
    }

    public Transformation {
        if (factor == 0 || Math.abs((long) factor) > LARGEST_FACTOR) {
            throw new IllegalArgumentException(
                    "a skew's factor is from -" + LARGEST_FACTOR + " to " + LARGEST_FACTOR + ", and not 0");
        }
    }

    public static Transformation ofFile(Kind kind) {
        return new Transformation(kind, "", "", 1, 1, false);
    }

    public Transformation withFactor(int other) {
        return new Transformation(kind, procedure, at, occurrence, other, trusting);
    }

    public Transformation trusted() {
        return new Transformation(kind, procedure, at, occurrence, factor, true);
    }

    /** Such as {@code skew 'for j' by 2}. */
    public String text() {
        return kind.word() + (kind.isLocal() ? " '" + at + "'" : "") + (kind == Kind.SKEW ? " by " + factor : "");
    }
}
