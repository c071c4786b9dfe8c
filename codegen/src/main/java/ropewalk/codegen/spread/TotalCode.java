package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.List;
import ropewalk.codegen.procedure.StepLowering;
import ropewalk.codegen.spmd.Forms;
import ropewalk.cost.RunRecord.Event;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.spread.Distribution;
import ropewalk.types.Type;

/**
 * Code for one reduction of a phase. Rank 0 goes on from the total so far. The other ranks start from nothing, and send
 * it their parts, which it takes in the order of the ranks.
 */
final class TotalCode {
    private final Distribution.Total total;
    private final Frame frame;
    private final TransferCode transfers;
    private final Forms forms;
    private final Variable variable;
    private final Type type;
    private final Variable updated = new Variable("updated", Type.Scalar.BOOLEAN);
    private final List<Expr> element = new ArrayList<>();

    TotalCode(Distribution.Total total, Frame frame, TransferCode transfers, Forms forms) {
        this.total = total;
        this.frame = frame;
        this.transfers = transfers;
        this.forms = forms;
        this.variable = total.reduction().variable();
        this.type = total.reduction().cell().type();
        total.element().dimensions().forEach(unused -> element.add(new Variable("at", Type.Scalar.LONG)));
    }

    List<Statement> before() {
        List<Statement> out = new ArrayList<>();
        out.add(Calls.comment("Each rank makes a part of " + variable.name() + "."));
        out.add(new Statement.Declare(updated));
        out.add(new Statement.Assign(updated, Exprs.FALSE));
        for (Expr coordinate : element) {
            out.add(new Statement.Declare((Variable) coordinate));
            out.add(new Statement.Assign((Variable) coordinate, Calls.wide(Calls.ZERO)));
        }
        out.addAll(Scans.rows(total.element(), forms, (point, count) -> {
            List<Statement> found = new ArrayList<>(List.of(new Statement.Assign(updated, Exprs.TRUE)));
            for (int k = 0; k < point.size(); k++) {
                found.add(new Statement.Assign((Variable) element.get(k), point.get(k)));
            }
            return List.of(Calls.when(Exprs.less(Calls.wide(Calls.ZERO), count), found));
        }));
        Expr isWorker = Exprs.less(Calls.ZERO, Calls.RANK);
        out.add(Calls.when(Exprs.and(updated, isWorker), List.of(StepLowering.assignment(cell(), identity()))));
        return out;
    }

    List<Statement> after() {
        return List.of(
                Calls.comment("Rank 0 combines the parts of " + variable.name() + "."),
                Calls.when(updated, TransferCode.withRankZero(peer -> {
                    List<Statement> out = new ArrayList<>();
                    Variable soFar = Blocks.let("so_far", cell(), out);
                    if (element.isEmpty()) {
                        out.add(transfers.toSlot(variable));
                    }
                    out.add(transfers.add(variable, element, Calls.wide(Calls.ONE)));
                    out.addAll(TransferCode.move(peer, Calls.ZERO, Event.REDUCTION));
                    if (element.isEmpty()) {
                        out.add(transfers.fromSlot(variable));
                    }
                    out.add(StepLowering.assignment(cell(), combined(soFar, cell())));
                    return out;
                })));
    }

    private Expr cell() {
        return frame.cell(variable, element);
    }

    /** An extreme is a choice, as the source has it, so that a part that is not a number is passed over. */
    private Expr combined(Expr soFar, Expr part) {
        return switch (total.reduction().operator()) {
            case MINIMUM -> Exprs.choose(Exprs.less(part, soFar), part, soFar);
            case MAXIMUM -> Exprs.choose(Exprs.less(soFar, part), part, soFar);
            default -> Expr.Apply.of(total.reduction().operator(), type, soFar, part);
        };
    }

    private Expr identity() {
        Primitive operator = total.reduction().operator();
        return switch (operator) {
            case MINIMUM, MAXIMUM -> extreme(operator == Primitive.MINIMUM);
            case MULTIPLY, AND -> Exprs.number(type, 1);
            case BIT_AND -> Exprs.number(type, -1);
            default -> Exprs.number(type, -0.0);
        };
    }

    /** The greatest or the least value that the total can hold. */
    private Expr extreme(boolean greatest) {
        return switch (frame.storageOf(variable)) {
            case INT8 -> Exprs.number(type, greatest ? Byte.MAX_VALUE : Byte.MIN_VALUE);
            case INT16 -> Exprs.number(type, greatest ? Short.MAX_VALUE : Short.MIN_VALUE);
            // Storing −1 sets every bit.
            case UINT8, UINT16, UINT32 -> Exprs.number(type, greatest ? -1 : 0);
            default -> Exprs.number(type, greatest ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
        };
    }
}
