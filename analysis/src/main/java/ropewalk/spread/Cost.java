package ropewalk.spread;

/**
 * An estimate for one run of a region, without its scatter and gather. It only ranks distributions.
 *
 * @param computing the seconds of the busiest rank, added up over the runs of all phases
 * @param bytes of all exchanges, as are the messages
 */
public record Cost(double computing, double exchanging, double bytes, double messages) {
    static final Cost NONE = new Cost(0, 0, 0, 0);

    public double seconds() {
        return computing + exchanging;
    }

    Cost plus(Cost other) {
        return new Cost(
                computing + other.computing,
                exchanging + other.exchanging,
                bytes + other.bytes,
                messages + other.messages);
    }

    Cost times(double runs) {
        return new Cost(computing * runs, exchanging * runs, bytes * runs, messages * runs);
    }
}
