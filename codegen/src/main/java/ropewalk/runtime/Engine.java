package ropewalk.runtime;

import java.util.List;
import java.util.stream.IntStream;

/** Connects the ranks of one run, each of which is a thread. An interrupt stops a rank that waits for a message. */
public interface Engine {
    /** The number of ranks. */
    int size();

    /** The ranks that run in this JVM. */
    default List<Integer> localRanks() {
        return IntStream.range(0, size()).boxed().toList();
    }

    /** The group that a rank's thread must be in. */
    default ThreadGroup threadGroup(int rank) {
        return Thread.currentThread().getThreadGroup();
    }

    /** Called once on each rank's own thread. It may wait for the other ranks to join. */
    Transport join(int rank);

    /** Called on a rank's own thread after its last message. */
    void leave(int rank);
}
