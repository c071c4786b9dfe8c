package ropewalk.regions;

import ropewalk.scop.Instruction;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Relation;

/**
 * Consecutive iterations of a loop, for each iteration of those around it.
 *
 * @param iterations with a dimension for the loop and for each one around it
 * @param parallel whether they are independent; otherwise there is just one
 */
public record Part(IntegerSet iterations, boolean parallel) {
    /** The instances that an instruction inside the loop has in this part. */
    public IntegerSet instances(Instruction instruction) {
        return Relation.of(instruction.domain(), iterations.dimensions().size())
                .intersectDomain(iterations)
                .pairs();
    }
}
