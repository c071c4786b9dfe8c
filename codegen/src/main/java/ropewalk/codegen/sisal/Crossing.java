package ropewalk.codegen.sisal;

import java.util.List;
import java.util.stream.IntStream;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.mapping.Layout;
import ropewalk.mapping.Reach;
import ropewalk.mapping.Share;
import ropewalk.nest.Extent;
import ropewalk.nest.Shape;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;
import ropewalk.source.Span;
import ropewalk.transfer.Transfer;

/**
 * The elements of an array that go from each owner to each reader.
 *
 * @param verb what the function that moves them is called after
 * @param elements in terms of the blocks {@link #READER} and {@link #OWNER}
 */
record Crossing(
        String verb, String purpose, Variable array, Side readers, Side owners, IntegerSet elements, Span span) {
    static final Share READER = Share.between("first", "last", 1);
    static final Share OWNER = Share.between("from", "to", 1);

    /** Who takes part at one end. */
    sealed interface Side {}

    enum Ranks implements Side {
        ALL,
        MASTER
    }

    /** Each rank, for its block of the range {@code cut}, as far as that is within {@code used}. */
    record Blocks(List<Expr> cut, List<Reach> used) implements Side {}

    /** A transfer of the plan, whose array's owners were found by cutting the range {@code cut}. */
    static Crossing of(Transfer planned, List<Expr> cut, Context context, Span span) {
        Transfer transfer = planned.actual();
        Transfer.Readers readers = transfer.readers();
        Share reader = readers == null ? new Share(List.of()) : READER;
        return new Crossing(
                "fetch",
                transfer.purpose(),
                transfer.array(),
                readers == null ? Ranks.ALL : new Blocks(context.cut(readers.template()), readers.reach()),
                new Blocks(cut, transfer.layout().reachOf(boxOf(transfer.array()))),
                transfer.needs().unclipped(reader).intersect(transfer.ownedBy(OWNER)),
                span);
    }

    static Crossing dealing(Variable input, Layout layout, List<Expr> cut, Span span) {
        return new Crossing(
                "deal",
                "Rank 0 sends each element of " + input.name() + " to its owner, under D = " + layout.matrix() + ".",
                input,
                new Blocks(cut, layout.reachOf(boxOf(input))),
                Ranks.MASTER,
                owned(input, layout, READER),
                span);
    }

    static Crossing gathering(Variable result, Layout layout, List<Expr> cut, Span span) {
        return new Crossing(
                "gather",
                "Each rank sends rank 0 its part of " + result.name() + ".",
                result,
                Ranks.MASTER,
                new Blocks(cut, layout.reachOf(boxOf(result))),
                owned(result, layout, OWNER),
                span);
    }

    static Crossing sharing(Variable bounds, Layout layout, List<Expr> cut, Span span) {
        return new Crossing(
                "share",
                "Each rank tells the others these bounds of the rows that it has built.",
                bounds,
                Ranks.ALL,
                new Blocks(cut, layout.reachOf(boxOf(bounds))),
                owned(bounds, layout, OWNER),
                span);
    }

    private static IntegerSet owned(Variable array, Layout layout, Share share) {
        return layout.ownedBy(share, boxOf(array)).intersect(boxOf(array).constraints());
    }

    /** The box around the rows that the array has when the program runs. */
    static Shape boxOf(Variable array) {
        return new Shape(
                IntStream.range(0, Shape.rankOf(array.type()))
                        .mapToObj(d -> new Extent(
                                Affine.variable(Shape.actualBound(d, false)),
                                Affine.variable(Shape.actualBound(d, true))))
                        .toList(),
                false);
    }
}
