package ropewalk.workbench.model;

/** The stages through which a program travels. */
public enum Phase {
    SOURCE("Source", "The program and its loop nests"),
    IF1("IF1", "The program as a dataflow graph"),
    ALIGN("Align", "Can each array be laid out so that it is read where the result is written?"),
    DECOMPOSE("Decompose", "Who runs each iteration, and who owns each element?"),
    MAP("Map", "From virtual processors to ranks, and what they send each other"),
    CODE("Code", "The generated Java or C"),
    RUN("Run", "The measured traffic beside the prediction");

    private final String title;
    private final String purpose;

    Phase(String title, String purpose) {
        this.title = title;
        this.purpose = purpose;
    }

    public String title() {
        return title;
    }

    public String purpose() {
        return purpose;
    }
}
