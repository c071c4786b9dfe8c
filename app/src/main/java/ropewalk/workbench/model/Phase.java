package ropewalk.workbench.model;

import java.util.List;

/** The stages through which a program travels. */
public enum Phase {
    SOURCE("Source", "The program and its loop nests"),
    IF1("IF1", "The program as a dataflow graph"),
    FLOW("Flow", "How control passes between statements and between routines"),
    DEPENDENCES("Dependences", "Which instances touch the same element, and so must keep their order?"),
    TRANSFORM("Transform", "Interchange, skew, fuse and other steps, where the dependences allow them"),
    SCHEDULE("Schedule", "A new order in which instances run in parallel: wavefronts, slices or tiles"),
    ALIGN("Align", "Can each array be laid out so that it is read where the result is written?"),
    DECOMPOSE("Decompose", "Who runs each iteration, and who owns each element?"),
    MAP("Map", "From virtual processors to ranks, and what they send each other"),
    CODE("Code", "The generated code"),
    RUN("Run", "The measured traffic beside the prediction");

    private final String title;
    private final String purpose;

    Phase(String title, String purpose) {
        this.title = title;
        this.purpose = purpose;
    }

    /** Those of an imperative program, or of one in SISAL. */
    public static List<Phase> of(boolean imperative) {
        return imperative
                ? List.of(SOURCE, FLOW, DEPENDENCES, TRANSFORM, SCHEDULE, DECOMPOSE, MAP, CODE, RUN)
                : List.of(SOURCE, IF1, ALIGN, DECOMPOSE, MAP, CODE, RUN);
    }

    public String title() {
        return title;
    }

    public String purpose() {
        return purpose;
    }
}
