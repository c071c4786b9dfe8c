package ropewalk.choice;

/** An option such as {@code --decompose} asks for what the program cannot do. */
public final class UnfitChoice extends IllegalArgumentException {
    public UnfitChoice(String message) {
        super(message);
    }
}
