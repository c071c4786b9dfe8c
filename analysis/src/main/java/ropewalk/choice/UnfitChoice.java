package ropewalk.choice;

/** An option such as {@code --decompose} asks for what the program cannot do. */
public final class UnfitChoice extends IllegalArgumentException {
    UnfitChoice(String message) {
        super(message);
    }
}
