package ropewalk.spread;

/** Which ranks are at one end of a transfer. */
public sealed interface Holder {
    /** How many coordinates its virtual processors have. */
    default int dimensions() {
        return 0;
    }

    /** Ranks that have no blocks. */
    enum Fixed implements Holder {
        RANK_ZERO,
        EVERYONE
    }

    /** Each rank, for its blocks of the template with this number. */
    record Blocks(int template, int dimensions) implements Holder {}
}
