package ropewalk.decompose;

import java.util.Locale;

/** A kind of communication that a decomposition cannot do without. */
public enum Need {
    /** References agree on D but not on the offset, so neighbours exchange their borders. */
    HALO,
    /** References to one array want different Ds, so an aligned copy is made. */
    REALIGN,
    /** No D makes a reference local, so several ranks get the same elements. */
    REPLICATE,
    /** The ranks combine partial results. */
    REDUCE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
