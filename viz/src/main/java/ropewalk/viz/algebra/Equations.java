package ropewalk.viz.algebra;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import ropewalk.linear.RowOperation;
import ropewalk.nest.Loop;
import ropewalk.source.Span;
import ropewalk.viz.draw.Subject;

/** The loop for which each row of an augmented matrix stands: a row of Fᵀ is a column of F. It follows its row through swaps. */
record Equations(List<Loop> loops) {
    Equations after(Stream<RowOperation> operations) {
        List<Loop> moved = new ArrayList<>(loops);
        operations.forEach(operation -> {
            if (operation instanceof RowOperation.Swap swap) {
                Collections.swap(moved, swap.row(), swap.other());
            }
        });
        return new Equations(moved);
    }

    /** The loops of a cross share their span, so each is narrowed to its index where the source names that. */
    private static Span declaration(Loop loop) {
        Span whole = loop.span();
        Matcher index = Pattern.compile("(?i)\\b" + Pattern.quote(loop.iterator()) + "(?=\\s+in\\b)")
                .matcher(whole.text());
        return index.find()
                ? new Span(whole.source(), whole.start() + index.start(), whole.start() + index.end())
                : whole;
    }

    void link(Typeset matrix) {
        for (int row = 0; row < loops.size(); row++) {
            Loop loop = loops.get(row);
            matrix.standFor(
                    row,
                    new Subject.Code(declaration(loop)),
                    "This row began as the equation for " + loop.iterator()
                            + ": its factors in the subscripts that are read, and in those that are written.");
        }
    }
}
