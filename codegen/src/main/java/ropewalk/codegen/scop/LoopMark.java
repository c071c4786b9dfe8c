package ropewalk.codegen.scop;

import java.util.List;
import ropewalk.schedule.Schedule;

/**
 * Says that a loop's iterations are independent, but for the accumulators.
 *
 * @param depth how many of the schedule's loops are around it
 * @param parallel whether they are to be dealt to threads
 * @param vector whether it is an innermost loop that is worth vectorising
 */
public record LoopMark(
        Schedule.Loop source, int depth, boolean parallel, boolean vector, List<Accumulator> accumulators) {}
