package ropewalk.schedule;

/** A family of schedules, as {@code --schedule} names it. */
public enum Strategy {
    /** Whichever of the others promises to be fastest. */
    AUTO,
    /** The loops as they are written, in parallel where they are independent. */
    ORIGINAL,
    AFFINE,
    SLICES,
    FREE,
    TILES
}
