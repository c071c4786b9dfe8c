package ropewalk.scop;

import java.util.ArrayList;
import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.source.Span;

/**
 * An array or a scalar as a region's sets see it.
 *
 * @param pitches empty, unless a flat array is read as rows, as in {@code a[cols * r + c]}: then the length of each
 *     recovered dimension but the first. The last subscript counts from the array's lower bound.
 */
public record Memory(Declaration declaration, List<Expr> pitches, Life life) {
    public enum Life {
        /** Something after the region may read what the region leaves in it. */
        OUTLASTS,
        /** It exists before the region, and nothing reads what the region leaves in it. */
        DIES,
        /**
         * It is declared in the region or made up by the compiler, so generated code declares it, once for the whole
         * region. No instruction's body does.
         */
        TEMPORARY
    }

    /** The number of dimensions of its elements. */
    public int rank() {
        return declaration.dimensions().size() + pitches.size();
    }

    /** The variable, or the cell of an element. */
    public Expr cell(List<Expr> element) {
        if (element.isEmpty()) {
            return declaration.variable();
        }
        Expr flat = element.get(0);
        for (int k = 0; k < pitches.size(); k++) {
            flat = Exprs.add(Exprs.multiply(flat, pitches.get(k)), element.get(k + 1));
        }
        List<Expr> subscripts = new ArrayList<>(List.of(flat));
        subscripts.addAll(element.subList(pitches.size() + 1, element.size()));
        return Cells.of(declaration.variable(), subscripts, Span.NONE);
    }
}
