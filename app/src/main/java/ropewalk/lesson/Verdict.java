package ropewalk.lesson;

/** What a student is told about an answer. The remark may be empty. */
public record Verdict(Outcome outcome, Phrase remark) {
    static final Verdict RIGHT = new Verdict(Outcome.RIGHT, Phrase.EMPTY);

    public enum Outcome {
        RIGHT,
        WRONG,
        /** It is no answer of the kind that was asked for. */
        UNREADABLE
    }

    static Verdict wrong(String remark) {
        return new Verdict(Outcome.WRONG, Phrase.of(remark));
    }

    static Verdict unreadable(String remark) {
        return new Verdict(Outcome.UNREADABLE, Phrase.of(remark));
    }

    public boolean isRight() {
        return outcome == Outcome.RIGHT;
    }
}
