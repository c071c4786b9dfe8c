package ropewalk.mapping;

import java.util.List;

/**
 * The ranks that a plan is made for.
 *
 * @param weights the relative speeds of the first ranks; the others have weight 1
 */
public record Machine(int ranks, List<Integer> weights) {
    public int weight(int rank) {
        return rank < weights.size() ? weights.get(rank) : 1;
    }
}
