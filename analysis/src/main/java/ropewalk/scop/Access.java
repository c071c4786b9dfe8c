package ropewalk.scop;

import java.util.List;
import java.util.Optional;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.Relation;
import ropewalk.source.Span;

/**
 * A read or a write by an instruction.
 *
 * @param cell the variable or the cell, as the instruction's body holds it
 * @param subscripts F·i + f, for each dimension of the {@link Memory}; empty where it is not affine, as with a remainder
 * @param elements from each instance of the domain to every element that it may touch
 * @param certain whether each instance touches exactly those elements
 * @param text as the user would write it, such as {@code a[i-1][j]}
 */
public record Access(
        Variable array,
        boolean writes,
        Expr cell,
        List<Optional<Affine>> subscripts,
        Relation elements,
        boolean certain,
        String text,
        Span span) {}
