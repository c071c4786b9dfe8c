package ropewalk.runtime;

/** One dimension of a template: which place along the grid has each virtual processor. */
final class Axis {
    /** Beyond every virtual processor, yet safe to do arithmetic on. */
    static final long FAR = 1L << 40;

    private final long low;
    private final long high;
    private final int places;
    private final int stride;
    private final int cycleBlock;
    private final long[] starts;

    /** Either {@code cycleBlock} is positive, or {@code starts} has the start of each place's block and the end. */
    Axis(long low, long high, int places, int stride, int cycleBlock, long[] starts) {
        this.low = low;
        this.high = high;
        this.places = places;
        this.stride = stride;
        this.cycleBlock = cycleBlock;
        this.starts = starts;
    }

    boolean isCyclic() {
        return cycleBlock > 0;
    }

    int placeOfRank(int rank) {
        return rank / stride % places;
    }

    /** What a place adds to the number of a rank. */
    int rankPart(int place) {
        return place * stride;
    }

    /** Under a block mapping, a virtual processor outside the range goes with the nearest one inside. */
    int placeOf(long processor) {
        if (isCyclic()) {
            return Math.floorMod(Math.floorDiv(processor - low, cycleBlock), places);
        }
        long nearest = Math.max(low, Math.min(high, processor));
        int place = 0;
        for (int step = Integer.highestOneBit(places); step > 0 && low <= high; step /= 2) {
            if (place + step < places && starts[place + step] <= nearest) {
                place += step;
            }
        }
        return place;
    }

    /** The round in which a virtual processor is dealt. */
    long roundOf(long processor) {
        return isCyclic() ? Math.floorDiv(processor - low, (long) cycleBlock * places) : 0;
    }

    long first(int place, long round) {
        if (isCyclic()) {
            return low + (round * places + place) * cycleBlock;
        }
        return place == placeOf(low) ? -FAR : starts[place];
    }

    long last(int place, long round) {
        if (isCyclic()) {
            return first(place, round) + cycleBlock - 1;
        }
        return place == placeOf(high) ? FAR : starts[place + 1] - 1;
    }

    /** The ends of a rank's block, cut to the range. */
    long firstWithin(int rank, long round) {
        return Math.max(low, first(placeOfRank(rank), round));
    }

    long lastWithin(int rank, long round) {
        return Math.min(high, last(placeOfRank(rank), round));
    }
}
