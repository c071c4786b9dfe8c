package ropewalk.export;

/** The language of generated code. */
public enum Target {
    JAVA("Java"),
    /** C99 with MPI. */
    C("C"),
    /** SPMD SISAL, which runs as Java. */
    SISAL("SISAL");

    private final String title;

    Target(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** The language that is compiled and run in the end. */
    public Target runsAs() {
        return this == C ? C : JAVA;
    }
}
