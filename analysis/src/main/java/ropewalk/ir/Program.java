package ropewalk.ir;

import java.util.List;

/**
 * A whole program. No routine calls the entry.
 *
 * @param routines those that the entry reaches, with names that differ from each other and from the entry's
 * @param onEveryRank whether all ranks run the entry; otherwise rank 0 runs it alone
 */
public record Program(Routine entry, List<Routine> routines, boolean onEveryRank) {}
