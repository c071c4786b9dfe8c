package ropewalk.grade;

/**
 * What a plan costs.
 *
 * @param bytes payload between ranks in the whole run
 * @param imbalance the busiest rank's work over an even share, in the nest where that is largest
 * @param memory the most bytes of a nest's arrays that one rank owns or receives
 */
public record Figures(long bytes, long messages, double imbalance, long memory) {}
