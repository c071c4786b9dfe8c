package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
        if (vectorises
                && loop.body().get(0) instanceof Statement.Store store
                && accesses.read(store.value()).isPresent()) {
            return List.of(copy(accesses.read(store.value()).get()));
        }
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement.Let(origin, lead.bias()));
        statements.add(new Statement.Let(from, Exprs.subtract(loop.low(), origin)));
        statements.add(new Statement.Let(to, Exprs.subtract(loop.high(), origin)));
        Variable leading = name(
                statements, lead.track().array().name() + "Data", lead.track().buffer());
        if (operands == Operands.LINED_UP && vectorises && !others.isEmpty()) {
            statements.add(
                    new Statement.If(paysToLineUp(), Rewrite.copy(linedUp(leading, masked)), asTheyLie(leading)));
        } else {
            statements.addAll(asTheyLie(leading));
        }
        return statements;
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

    /** The run is not very short, and either fits the scratch buffers or needs none. */
    private Expr paysToLineUp() {
        boolean mayNeedNone =
                others.stream().map(access -> access.track().array()).distinct().count() == others.size();
        Expr needsNone = others.stream()
                .map(access -> Exprs.equal(access.bias(), origin))
                .reduce(Expr.Constant.of(mayNeedNone), Exprs::and);
        return Exprs.and(
                Exprs.lessEqual(Expr.Constant.of(SHORTEST_VECTOR_RUN - 1), Exprs.subtract(to, from)),
                Exprs.or(Exprs.less(to, Expr.Constant.of(Scratch.LENGTH)), needsNone));
    }

    /** The loop with one subscript for all its buffers. */
    private List<Statement> linedUp(Variable leading, List<Statement> body) {
        List<Statement> statements = new ArrayList<>();
        statements.add(new Statement.Comment(
                "With one subscript for all operands, the loop can use vector instructions.", Span.NONE));
        Map<Access, Variable> buffers = new HashMap<>(Map.of(lead, leading));
        for (Access access : others) {
            Expr buffer = access.track().buffer();
            Expr number = Expr.Constant.of(buffers.size() - 1);
            Expr shifted =
                    Expr.Apply.of(Primitive.SHIFTED, buffer.type(), number, buffer, access.place(origin), from, to);
            String side = access.constant() < 0 ? "Before" : access.constant() > 0 ? "After" : "Data";
            buffers.put(access, name(statements, access.track().array().name() + side, shifted));
        }
        statements.add(renumbered(body, access -> List.of(buffers.getOrDefault(access, leading), at)));
        return statements;
    }

    /** The loop with each buffer where it is. */
    private List<Statement> asTheyLie(Variable leading) {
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
        statements.add(renumbered(loop.body(), access -> places.getOrDefault(access, List.of())));
        return statements;
    }

    /** Takes the buffer and the subscript of each access. */
    private Statement renumbered(List<Statement> body, Function<Access, List<Expr>> places) {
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
        return new Statement.For(at, from, to, 1, onBuffers);
    }

    private static Variable name(List<Statement> onto, String name, Expr value) {
        Variable variable = new Variable(name, value.type());
        onto.add(new Statement.Let(variable, value));
        return variable;
    }
}
