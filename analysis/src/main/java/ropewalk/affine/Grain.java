package ropewalk.affine;

import java.util.List;
import ropewalk.schedule.Schedule;

/** What a thread takes at a time, single iterations or tiles, and how it runs that. */
public interface Grain {
    /** The rows of a band, those that are best dealt to threads first. */
    List<Row> preferred(Nest nest, Band band);

    /** How many values of each of some rows go together, when those rows of a band make the outermost loops. */
    List<Integer> sizes(Nest nest, Band band, List<Row> outermost);

    /** Runs a nest on one thread. */
    Schedule onOneThread(Nest nest);
}
