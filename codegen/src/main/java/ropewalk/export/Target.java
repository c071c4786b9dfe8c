package ropewalk.export;

/** The language of generated code. */
public enum Target {
    JAVA("Java"),
    /** C99 with MPI. */
    C("C"),
    /** The user's own C or Fortran, with directives. So is {@link #OPENACC}. */
    OPENMP("OpenMP"),
    OPENACC("OpenACC"),
    /** SPMD SISAL, which runs as Java. */
    SISAL("SISAL");

    private final String title;

    Target(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Whether it runs as the threads of one process, and passes no messages. */
    public boolean sharesMemory() {
        return this == OPENMP || this == OPENACC;
    }

    /** The language that is compiled and run in the end. */
    public Target runsAs() {
        return this == C || sharesMemory() ? C : JAVA;
    }
}
