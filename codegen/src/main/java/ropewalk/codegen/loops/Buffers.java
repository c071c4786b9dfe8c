package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import ropewalk.codegen.loops.Accesses.Access;
import ropewalk.codegen.loops.Accesses.Track;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.runtime.Scratch;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Turns the elements that move with a loop's index into subscripts of bare buffers. The loop is renumbered to count
 * places in the leading buffer, which is the one that it stores to if it stores at all.
 */
final class Buffers {
    /** HotSpot gives up vectorising a loop that it sometimes finds very short. */
    private static final int SHORTEST_VECTOR_RUN = 8;

    private static final int STRETCH = 2048;
    private static final int MANY_OPERANDS = 4;

    private final InnerLoop loop;
    private final Accesses accesses;
    private final Access lead;
    private final List<Access> others;
    private final Variable at = new Variable("at", Type.Scalar.INTEGER);
    private final Variable origin = new Variable("origin", Type.Scalar.INTEGER);
    private final Variable from = new Variable("from", Type.Scalar.INTEGER);
    private final Variable to = new Variable("to", Type.Scalar.INTEGER);

    private Buffers(InnerLoop loop, Accesses accesses) {
        this.loop = loop;
        this.accesses = accesses;
        this.lead = accesses.all().get(0);
        this.others = accesses.all().subList(1, accesses.all().size());
    }

    /** The loop on buffers, for a range that is not empty and accesses whose checks hold. */
    static List<Statement> apply(InnerLoop loop, Accesses accesses, Operands operands) {
        return accesses.all().isEmpty() ? List.of(loop.loop()) : new Buffers(loop, accesses).versions(operands);
    }

    private List<Statement> versions(Operands operands) {
        List<Statement> masked = Masking.apply(loop.body());
        boolean vectorises = vectorises(masked);
        Optional<Access> copied = vectorises ? onlyValue().flatMap(accesses::read) : Optional.empty();
        if (copied.isPresent()) {
            return List.of(copy(copied.get()));
        }
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement.Let(origin, lead.bias()));
        statements.add(new Statement.Let(from, Exprs.subtract(loop.low(), origin)));
        statements.add(new Statement.Let(to, Exprs.subtract(loop.high(), origin)));
        Variable leading = name(
                statements, lead.track().array().name() + "Data", lead.track().buffer());
        if (operands == Operands.LINED_UP && vectorises && !others.isEmpty()) {
            Expr isLong = Exprs.lessEqual(Expr.Constant.of(SHORTEST_VECTOR_RUN - 1), Exprs.subtract(to, from));
            List<Statement> linedUp = List.of(new Statement.If(
                    linesUpInPlace(),
                    Rewrite.copy(linedUp(leading, Expr.Constant.of(0), from, to, masked)),
                    Rewrite.copy(List.of(inStretches(leading, masked)))));
            statements.add(new Statement.If(isLong, linedUp, asTheyLie(leading, false)));
        } else {
            statements.addAll(asTheyLie(
                    leading,
                    operands == Operands.AS_THEY_LIE
                            && vectorises
                            && (readsLead() || others.size() >= MANY_OPERANDS)
                            && !(loop.low() instanceof Expr.Constant)));
        }
        return statements;
    }

    /** What the loop stores, if it does nothing else but perhaps name that first. */
    private Optional<Expr> onlyValue() {
        List<Statement> body = loop.body();
        if (!(body.get(body.size() - 1) instanceof Statement.Store store)) {
            return Optional.empty();
        } else if (body.size() == 2
                && body.get(0) instanceof Statement.Let let
                && let.target().equals(store.value())) {
            return Optional.of(let.value());
        }
        return body.size() == 1 ? Optional.of(store.value()) : Optional.empty();
    }

    /** An array that is being stored to must not be read from a copy. */
    private boolean vectorises(List<Statement> body) {
        InnerLoop masked = new InnerLoop(new Statement.For(loop.index(), loop.low(), loop.high(), 1, body));
        return body.stream().anyMatch(statement -> accesses.written(statement).isPresent())
                && others.stream()
                        .noneMatch(access -> loop.isStored(access.track().array()))
                && Vectors.suit(
                        masked,
                        part -> masked.isSteady(part) || accesses.read(part).isPresent());
    }

    private Statement copy(Access source) {
        return new Statement.Perform(Expr.Apply.of(
                Primitive.COPY,
                Type.Scalar.NULL,
                source.track().buffer(),
                source.place(loop.low()),
                lead.track().buffer(),
                lead.place(loop.low()),
                Exprs.add(Exprs.subtract(loop.high(), loop.low()), 1)));
    }

    /** The run either fits the scratch buffers or needs none. */
    private Expr linesUpInPlace() {
        boolean mayNeedNone =
                others.stream().map(access -> access.track().array()).distinct().count() == others.size();
        Expr needsNone = others.stream()
                .map(access -> Exprs.equal(access.bias(), origin))
                .reduce(Expr.Constant.of(mayNeedNone), Exprs::and);
        return Exprs.or(Exprs.less(to, Expr.Constant.of(Scratch.LENGTH)), needsNone);
    }

    /** The loop over the places low..high, with one subscript for all its buffers. Place 0 is the leading buffer's {@code start}. */
    private List<Statement> linedUp(Variable leading, Expr start, Expr low, Expr high, List<Statement> body) {
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement.Comment(
                "With one subscript for all operands, the loop can use vector instructions.", Span.NONE));
        Map<Access, Variable> buffers = new HashMap<>(Map.of(lead, leading));
        Optional<Access> inLead = others.stream()
                .filter(access -> !readsLead() && needsShifting(access))
                .findFirst();
        for (Access access : others) {
            if (inLead.equals(Optional.of(access))) {
                // The row that is being made is to be overwritten anyway, and so saves the cache a scratch buffer.
                statements.add(new Statement.Perform(Expr.Apply.of(
                        Primitive.COPY,
                        Type.Scalar.NULL,
                        access.track().buffer(),
                        access.place(Exprs.add(Exprs.add(origin, start), low)),
                        leading,
                        low,
                        Exprs.add(Exprs.subtract(high, low), 1))));
                continue;
            }
            Expr shifted = shifted(
                    buffers.size() - 1, access.track().buffer(), access.place(Exprs.add(origin, start)), low, high);
            String side = access.constant() < 0 ? "Before" : access.constant() > 0 ? "After" : "Data";
            buffers.put(access, name(statements, access.track().array().name() + side, shifted));
        }
        statements.add(renumbered(body, low, high, access -> List.of(buffers.getOrDefault(access, leading), at)));
        return statements;
    }

    /** A row that is too long for the scratch buffers is computed in one of them, a stretch at a time. */
    private Statement inStretches(Variable leading, List<Statement> body) {
        Expr zero = Expr.Constant.of(0);
        return Strips.tiles("at", from, to, STRETCH, (first, last) -> {
            List<Statement> statements = new ArrayList<>();
            Variable end = name(statements, "end", Exprs.subtract(last, first));
            Variable stretch = name(
                    statements,
                    "stretch",
                    shifted(others.size(), leading, first, zero, readsLead() ? end : Expr.Constant.of(-1)));
            statements.addAll(linedUp(stretch, first, zero, end, body));
            statements.add(new Statement.Perform(
                    Expr.Apply.of(Primitive.COPY, Type.Scalar.NULL, stretch, zero, leading, first, Exprs.add(end, 1))));
            return statements;
        });
    }

    /** Whether an access is out of line with the leading one, in rows that start alike. */
    private boolean needsShifting(Access access) {
        return access.constant() != lead.constant()
                || !access.track().base().equals(lead.track().base());
    }

    private boolean readsLead() {
        return Trees.subexpressions(loop.body())
                .anyMatch(part -> accesses.read(part).equals(Optional.of(lead)));
    }

    private static Expr shifted(int scratch, Expr buffer, Expr shift, Expr low, Expr high) {
        return Expr.Apply.of(Primitive.SHIFTED, buffer.type(), Expr.Constant.of(scratch), buffer, shift, low, high);
    }

    /**
     * The loop with each buffer where it is.
     *
     * @param aligned whether to take the places before a cache line apart, which pays if the line is read and
     *     written, or if many others are read beside it
     */
    private List<Statement> asTheyLie(Variable leading, boolean aligned) {
        List<Statement> statements = new ArrayList<>();
        Map<Variable, Variable> buffers = new HashMap<>(Map.of(lead.track().array(), leading));
        Map<Track, Expr> shifts = new HashMap<>(Map.of(lead.track(), Expr.Constant.of(-lead.constant())));
        Map<Access, List<Expr>> places = new HashMap<>();
        for (Access access : accesses.all()) {
            Track track = access.track();
            String name = track.array().name();
            Variable buffer =
                    buffers.computeIfAbsent(track.array(), any -> name(statements, name + "Data", track.buffer()));
            Expr shift = shifts.computeIfAbsent(
                    track, any -> name(statements, name + "Shift", new Access(track, 0).place(origin)));
            places.put(access, List.of(buffer, Exprs.add(Exprs.add(at, shift), access.constant())));
        }
        Function<Access, List<Expr>> place = access -> places.getOrDefault(access, List.of());
        Expr start = from;
        if (aligned) {
            int perLine = Exprs.elementType(leading.type()) == Type.Scalar.DOUBLE ? 8 : 16;
            Expr lineEnd = Expr.Apply.of(
                    Primitive.BIT_OR, Type.Scalar.INTEGER, Exprs.add(from, -1), Expr.Constant.of(perLine - 1));
            Variable head = name(statements, "beforeLine", Exprs.minimum(lineEnd, to));
            statements.addAll(Rewrite.copy(List.of(renumbered(loop.body(), from, head, place))));
            start = Exprs.add(head, 1);
        }
        statements.add(renumbered(loop.body(), start, to, place));
        return statements;
    }

    /** Takes the buffer and the subscript of each access. */
    private Statement renumbered(List<Statement> body, Expr low, Expr high, Function<Access, List<Expr>> places) {
        UnaryOperator<Expr> loads = held -> Rewrite.bottomUp(
                held,
                part -> accesses.read(part)
                        .<Expr>map(access -> new Expr.Apply(
                                Primitive.LOAD, places.apply(access), part.type(), ((Expr.Apply) part).span()))
                        .orElse(part));
        List<Statement> onBuffers = new ArrayList<>(Rewrite.statements(
                body,
                statement -> List.of(accesses.written(statement)
                        .map(places)
                        .<Statement>map(place -> new Statement.Store(
                                place.get(0), place.get(1), loads.apply(((Statement.Store) statement).value())))
                        .orElseGet(() -> Rewrite.expressions(statement, loads)))));
        if (Trees.free(onBuffers).contains(loop.index())) {
            onBuffers.add(0, new Statement.Let(loop.index(), Exprs.add(at, origin)));
        }
        return new Statement.For(at, low, high, 1, onBuffers);
    }

    private static Variable name(List<Statement> onto, String name, Expr value) {
        Variable variable = new Variable(name, value.type());
        onto.add(new Statement.Let(variable, value));
        return variable;
    }
}
