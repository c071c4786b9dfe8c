package ropewalk.lesson;

import java.util.Optional;
import ropewalk.choice.Choices;
import ropewalk.instances.Grouping;

/**
 * What a step puts on the screen.
 *
 * @param nest the id of a nest, or empty for a program that has none
 * @param reference the position of a reference in that nest
 * @param size the value of every integer input
 */
public record View(
        Program program, Stage stage, String nest, int reference, int ranks, int size, Choices choices, Look look) {
    /** How the Schedule stage shows instances. An empty colour is left to the kind of schedule. */
    public record Look(Optional<Grouping> colour, boolean moved) {
        static final Look USUAL = new Look(Optional.empty(), false);
    }

    public enum Stage {
        SOURCE,
        IF1,
        FLOW,
        DEPENDENCES,
        TRANSFORM,
        SCHEDULE,
        ALIGN,
        DECOMPOSE,
        MAP,
        CODE,
        RUN;

        /** Whether an imperative program has it, or else one in SISAL. */
        boolean suits(boolean imperative) {
            return switch (this) {
                case IF1, ALIGN -> !imperative;
                case FLOW, DEPENDENCES, TRANSFORM, SCHEDULE -> imperative;
                default -> true;
            };
        }
    }
}
