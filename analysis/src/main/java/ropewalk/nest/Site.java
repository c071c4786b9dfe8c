package ropewalk.nest;

import java.util.List;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;

/** A statement of the entry, outside any forall, that may need elements from other ranks. */
public sealed interface Site {
    Statement statement();

    /** The loops and ifs around the statement, outermost first. */
    List<Statement> around();

    /**
     * A nest.
     *
     * @param halves the two nests that replace it when its inner reduction is spread, if that can be: the first has the
     *     same id and adds up the terms, and the second finishes each iteration
     */
    record OfNest(Statement statement, Nest nest, List<Statement> around, List<OfNest> halves) implements Site {}

    /** Every rank runs the statement, and so reads the same elements. */
    record Reading(Statement statement, List<Reference> references, List<Statement> around) implements Site {}

    /** An array is assigned to a variable, whose layout it must take. */
    record Copy(Statement.Assign statement, Variable source, Shape shape, List<Statement> around) implements Site {}
}
