package ropewalk.if1;

/** The compound nodes of IF1. The K inputs of one are ports 1 to K in each of its subgraphs. */
public enum CompoundKind {
    /** Subgraphs: generator, body, returns. */
    FORALL(0, "Forall"),
    /** Subgraphs: selector, then one arm for each value of the selector from 0, so else comes before then. */
    SELECT(1, "Select"),
    /** Subgraphs: the arms, which {@link Node.Compound#armOfTag} assigns to the tags. */
    TAG_CASE(2, "TagCase"),
    /** Test last. Subgraphs: init, test, body, returns. */
    LOOP_A(3, "LoopA"),
    /** Test first. Subgraphs: init, test, body, returns. */
    LOOP_B(4, "LoopB");

    private final int code;
    private final String title;

    CompoundKind(int code, String title) {
        this.code = code;
        this.title = title;
    }

    public int code() {
        return code;
    }

    public String title() {
        return title;
    }
}
