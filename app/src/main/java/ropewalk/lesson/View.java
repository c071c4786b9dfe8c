package ropewalk.lesson;

import ropewalk.choice.Choices;

/**
 * What a step puts on the screen.
 *
 * @param nest the id of a nest, or empty for a program that has none
 * @param reference the position of a reference in that nest
 * @param size the value of every integer input
 */
public record View(Program program, Stage stage, String nest, int reference, int ranks, int size, Choices choices) {
    public enum Stage {
        SOURCE,
        IF1,
        ALIGN,
        DECOMPOSE,
        MAP,
        CODE,
        RUN
    }
}
