package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import ropewalk.c.syntax.CParser.DesignatorContext;
import ropewalk.c.syntax.CParser.ElementContext;
import ropewalk.c.syntax.CParser.InitialiserContext;
import ropewalk.c.syntax.CParser.TermContext;
import ropewalk.c.syntax.CParser.TextContext;
import ropewalk.c.syntax.Limits;
import ropewalk.c.syntax.Word;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.types.Type;

/** Finds the position in memory of each value in an initialiser, whichever braces and designators it has. */
final class Initialiser {
    private final Context context;

    /** The cells in the whole array, in one row, and so on down to one. The first may be unknown, and so huge. */
    private final List<Long> sizes = new ArrayList<>(List.of(1L));

    private final SortedMap<Long, TermContext> values = new TreeMap<>();
    private final long end;

    Initialiser(Context context, CType type, InitialiserContext initialiser) {
        this.context = context;
        List<CType.Indexed> layers = type.layers();
        for (int level = layers.size() - 1; level >= 0; level--) {
            Expr extent = layers.get(level).extent();
            long count = extent == null && level == 0
                    ? Limits.INITIALISED
                    : extent == null
                            ? 0
                            : Exprs.valueOf(context.macros.folded(extent)).orElse(0);
            if (count <= 0 || (double) count * sizes.get(0) > 1e18) {
                throw context.problems.refuse(
                        Word.span(initialiser), "an array with an initialiser needs constant, positive sizes");
            }
            sizes.add(0, count * sizes.get(0));
        }
        if (initialiser.braces() == null && !layers.isEmpty()) {
            throw Phrases.bare(initialiser.term()) instanceof TextContext
                    ? new NotNumerical("a string")
                    : context.problems.refuse(Word.span(initialiser), "the values of an array must stand in braces");
        }
        end = fill(initialiser, 0, 0);
    }

    SortedMap<Long, TermContext> values() {
        return values;
    }

    /** The first extent that the values call for. */
    long rows() {
        return (end + sizes.get(1) - 1) / sizes.get(1);
    }

    List<Expr> subscripts(long position) {
        return IntStream.range(1, sizes.size())
                .mapToObj(level ->
                        Exprs.constant(Type.Scalar.INTEGER, position % sizes.get(level - 1) / sizes.get(level)))
                .toList();
    }

    /** Returns the position after the last that it reaches. */
    private long fill(InitialiserContext initialiser, int level, long start) {
        int rank = sizes.size() - 1;
        if (initialiser.braces() == null) {
            if (start >= Limits.INITIALISED) {
                throw new NotNumerical("an initialiser of more than " + Limits.INITIALISED + " cells");
            }
            values.put(start, initialiser.term());
            return start + 1;
        }
        values.subMap(start, start + sizes.get(level)).clear();
        long next = start;
        long reached = start;
        for (ElementContext element : initialiser.braces().element()) {
            int inner = level;
            if (!element.designator().isEmpty()) {
                next = start;
                for (DesignatorContext designator : element.designator()) {
                    long index = designator.term() == null
                            ? -1
                            : new Expressions(context)
                                    .constant(designator.term())
                                    .orElse(-1);
                    if (inner == rank || index < 0 || index >= sizes.get(inner) / sizes.get(inner + 1)) {
                        throw context.problems.refuse(Word.span(designator), "the array has no such element");
                    }
                    next += index * sizes.get(++inner);
                }
            } else {
                do {
                    inner = Math.min(rank, inner + 1);
                } while (next % sizes.get(inner) != 0);
            }
            if (next >= start + sizes.get(level)) {
                throw context.problems.refuse(Word.span(element), "there are more values than places for them");
            }
            fill(element.initialiser(), inner, next);
            next += element.initialiser().braces() == null ? 1 : sizes.get(inner);
            reached = Math.max(reached, next);
        }
        return reached;
    }
}
