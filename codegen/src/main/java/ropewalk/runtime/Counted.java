package ropewalk.runtime;

/** A value that knows how many owners it has, so that its only owner may update it in place. */
public abstract class Counted {
    int owners = 1;

    public final void retain() {
        owners++;
    }
}
