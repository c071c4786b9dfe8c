package ropewalk.runtime;

/**
 * A generated program. Each rank has its own instance, made by a public constructor that takes its {@link Rank}.
 * Values cross this interface as the fields of a {@link Compound} do.
 */
public interface SpmdProgram {
    /** The names and types of the entry's parameters, and the types of its results, in the text that describes them to the FIBRE reader. */
    String signature();

    /** Whether every rank calls {@link #run}; otherwise only rank 0 does. */
    boolean onEveryRank();

    /**
     * Runs the entry, which takes over the arguments. Only rank 0 has real arguments and real results; other ranks
     * pass zero for each scalar and an empty array for everything else.
     */
    Object[] run(Object[] arguments);
}
