package ropewalk.cost;

/**
 * What things cost, in seconds. The model only ranks plans; no result depends on it.
 *
 * @param latency for each message that a rank receives
 * @param perByte for each byte that a rank receives
 * @param perOperation for each operation of a loop body
 * @param perRow for each run of a nest's innermost loop
 */
public record CostModel(double latency, double perByte, double perOperation, double perRow) {
    public static final CostModel DEFAULT = new CostModel(10e-6, 1e-9, 0.25e-9, 50e-9);

    /** How often a sequential loop is taken to go round. */
    static final int TRIPS = 100;

    /** The busiest of the blocks is taken to have this much more work where it is uneven in an unknown way. */
    static final double UNEVEN_FACTOR = 1.3;

    /** Work costs this much more unless whole outer iterations go to each rank, as inner loops get shorter. */
    static final double BROKEN_LOOP_FACTOR = 1.005;
}
