package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import ropewalk.c.translate.Operand.Address;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.procedure.Cells;
import ropewalk.source.Span;

/** Turns pointer arithmetic within an array into subscripts. */
final class Places {
    private Places() {}

    static Address move(Address address, boolean forward, Expr distance) {
        Expr offset = forward && Exprs.equalsConstant(address.offset(), 0)
                ? distance
                : forward ? Exprs.add(address.offset(), distance) : Exprs.subtract(address.offset(), distance);
        return new Address(address.array(), address.fixed(), offset, address.type());
    }

    /** What an address points to: a cell, or the start of a row. */
    static Operand follow(Address address, Span span) {
        return address.type().element() instanceof CType.Indexed row
                ? new Address(address.array(), subscripts(address), Expr.Constant.of(0), row)
                : new Value(firstCell(address, span), address.array().element());
    }

    /** The cell at which what an address points to starts. */
    static Expr firstCell(Address address, Span span) {
        List<Expr> subscripts = new ArrayList<>(subscripts(address));
        subscripts.addAll(Collections.nCopies(address.type().layers().size() - 1, Expr.Constant.of(0)));
        return Cells.of(address.array().variable(), subscripts, span);
    }

    static Address addressOf(Operand operand, Symbols symbols) {
        if (operand instanceof Value value
                && value.expr() instanceof Expr.Apply cell
                && Exprs.is(cell, Primitive.CELL)) {
            Symbol array = symbols.of(Cells.variableOf(cell));
            int rank = cell.operands().size() - 1;
            return new Address(
                    array,
                    cell.operands().subList(1, rank),
                    cell.operand(rank),
                    array.type.layers().get(rank - 1));
        }
        throw new NotNumerical("the address of a variable");
    }

    private static List<Expr> subscripts(Address address) {
        return Stream.concat(address.fixed().stream(), Stream.of(address.offset()))
                .toList();
    }
}
