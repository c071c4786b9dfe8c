package ropewalk.launch;

import ropewalk.codegen.GeneratedProgram;

/** A program, and how to run it. */
public record Job(GeneratedProgram program, int ranks, EngineKind engine) {
    public static final int MAX_RANKS = 1024;

    public Job {
        if (ranks < 1 || ranks > MAX_RANKS) {
            throw new IllegalArgumentException("a run takes 1 to " + MAX_RANKS + " ranks, not " + ranks);
        }
    }
}
