package ropewalk.fortran;

import java.util.Optional;
import java.util.Set;

/**
 * How Fortran code in another file calls a procedure.
 *
 * @param name as the source spells it
 * @param dummies how many of the procedure's parameters are written in a call; the rest are the extents of assumed shapes
 */
public record Linkage(String name, Optional<String> module, int dummies, Set<Integer> assumedShapes) {}
