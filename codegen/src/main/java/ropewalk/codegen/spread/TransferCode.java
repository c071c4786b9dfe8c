package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import ropewalk.codegen.spmd.Forms;
import ropewalk.cost.RunRecord.Event;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.spread.Axes;
import ropewalk.spread.Part;
import ropewalk.spread.Transfer;
import ropewalk.types.Type;

/** Code for transfers. Both ends of a message scan the same sets, so it carries nothing but values. */
final class TransferCode {
    private final Frame frame;
    private final Blocks blocks;
    private final List<Routine> routines = new ArrayList<>();

    TransferCode(Frame frame, Blocks blocks) {
        this.frame = frame;
        this.blocks = blocks;
    }

    /** One for each transfer so far. */
    List<Routine> routines() {
        return routines;
    }

    /** Calls a new routine that makes a transfer. The number is that of the phase before an exchange. */
    List<Statement> of(Transfer transfer, String name, int number, Forms forms, Span span) {
        if (transfer.parts().isEmpty()) {
            return List.of();
        }
        BiFunction<Expr, Expr, List<Statement>> message = (sender, receiver) -> transfer.parts().stream()
                .flatMap(part -> add(part, sender, receiver, forms).stream())
                .toList();
        List<Statement> body = switch (transfer.kind()) {
            case SCATTER -> withRankZero(peer -> moved(message, Calls.ZERO, peer, Event.INPUT));
            case GATHER -> withRankZero(peer -> moved(message, peer, Calls.ZERO, Event.GATHER));
            case EXCHANGE -> inTurns(message, number);
        };
        List<Variable> parameters = List.copyOf(Trees.free(body));
        routines.add(new Routine(name, parameters, body, List.of(), transfer.purposes(), span));
        List<Variable> scalars = transfer.parts().stream()
                .map(Part::array)
                .filter(variable -> variable.type() instanceof Type.Scalar)
                .distinct()
                .toList();
        List<Statement> out = new ArrayList<>();
        transfer.purposes().forEach(purpose -> out.add(Calls.comment(purpose)));
        scalars.forEach(scalar -> out.add(toSlot(scalar)));
        out.add(new Statement.Call(List.of(), name, List.copyOf(parameters), span));
        scalars.forEach(scalar -> out.add(fromSlot(scalar)));
        return out;
    }

    Statement toSlot(Variable scalar) {
        return Calls.set(frame.slotOf(scalar), frame.taken(scalar));
    }

    Statement fromSlot(Variable scalar) {
        return new Statement.Assign(frame.taken(scalar), Calls.get(frame.slotOf(scalar), scalar.type()));
    }

    /** Rank 0 deals with each other rank in turn, and each of those only with rank 0. */
    static List<Statement> withRankZero(Function<Expr, List<Statement>> withPeer) {
        List<Statement> out = new ArrayList<>();
        Variable own = Blocks.let("own", Calls.RANK, out);
        Variable last = Blocks.let(
                "last_peer", Exprs.choose(Exprs.equal(own, Calls.ZERO), Exprs.add(Calls.RANKS, -1), own), out);
        Variable peer = new Variable("peer", Type.Scalar.INTEGER);
        out.add(new Statement.For(peer, Exprs.maximum(own, Calls.ONE), last, 1, withPeer.apply(peer)));
        return out;
    }

    private static List<Statement> moved(
            BiFunction<Expr, Expr, List<Statement>> message, Expr sender, Expr receiver, int cause) {
        List<Statement> out = new ArrayList<>(message.apply(sender, receiver));
        out.addAll(move(sender, receiver, cause));
        return out;
    }

    /** Moves what has been added, and waits until it has left. */
    static List<Statement> move(Expr sender, Expr receiver, int cause) {
        return List.of(Calls.perform("move", sender, receiver, Calls.number(cause)), Calls.perform("flush"));
    }

    private static List<Statement> inTurns(BiFunction<Expr, Expr, List<Statement>> message, int phase) {
        List<Statement> out = new ArrayList<>();
        Variable turns = Blocks.let("turns", Exprs.multiply(Calls.number(2), Exprs.add(Calls.RANKS, -1)), out);
        Variable turn = new Variable("turn", Type.Scalar.INTEGER);
        List<Statement> body = new ArrayList<>();
        Variable sender = Blocks.let("sender", Calls.of("sender", Type.Scalar.INTEGER, turn), body);
        Variable receiver = Blocks.let("receiver", Calls.of("receiver", Type.Scalar.INTEGER, turn), body);
        body.addAll(message.apply(sender, receiver));
        body.add(Calls.perform("move", sender, receiver, Calls.number(phase)));
        out.add(new Statement.For(turn, Calls.ONE, turns, 1, body));
        out.add(Calls.perform("flush"));
        return out;
    }

    private List<Statement> add(Part part, Expr sender, Expr receiver, Forms forms) {
        List<String> dimensions = part.scanned().dimensions();
        List<Integer> element = Axes.ELEMENT.names(part.element().size()).stream()
                .map(dimensions::indexOf)
                .toList();
        Scans.Rows rows = (point, count) ->
                List.of(add(part.array(), element.stream().map(point::get).toList(), count));
        return blocks.each(
                part.senders(),
                sender,
                Axes.SENDER,
                part::sending,
                forms,
                sending -> blocks.each(
                        part.receivers(),
                        receiver,
                        Axes.RECEIVER,
                        part::receiving,
                        sending,
                        both -> Scans.rows(part.scanned(), both, rows)));
    }

    /** Adds consecutive elements, or a scalar's slot, to the next message. */
    Statement add(Variable array, List<Expr> element, Expr count) {
        return element.isEmpty()
                ? Calls.perform(
                        "add",
                        Calls.ZERO,
                        Calls.number(frame.slotOf(array)),
                        Exprs.minimum(count, Calls.wide(Calls.ONE)))
                : Calls.perform(
                        "add",
                        Calls.number(frame.numberOf(array)),
                        frame.offset(array, frame.cell(array, element)),
                        count);
    }

    /** A call that adds one cell to the next message. */
    Expr adding(Variable array, Expr cell) {
        return Calls.of(
                "add", Type.Scalar.NULL, Calls.number(frame.numberOf(array)), frame.offset(array, cell), Calls.ONE);
    }
}
