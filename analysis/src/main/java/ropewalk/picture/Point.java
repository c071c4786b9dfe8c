package ropewalk.picture;

/** An iteration or an element, with the rank that runs or owns it. */
public final class Point {
    private final long[] coordinates;
    private final int rank;

    Point(long[] coordinates, int rank) {
        this.coordinates = coordinates.clone();
        this.rank = rank;
    }

    public long[] coordinates() {
        return coordinates.clone();
    }

    /** A rank, or {@link NestPicture#EVERY_RANK}. */
    public int rank() {
        return rank;
    }
}
