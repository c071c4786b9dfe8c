package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * Turns the elements that move with a loop's index into subscripts of bare buffers. The loop is renumbered to count
 * places in the leading buffer, which is the one that it stores to if it stores at all.
 */
final class Buffers {
    /** The elements at index + base + some constant of one array. */
    private record Track(Variable array, Expr base) {}

    private record Access(Track track, int constant) {}

    private static final int SHORTEST_VECTOR_RUN = 8;

    private final InnerLoop loop;
    /** The body as vector instructions can run it, if they can. */
    private final Optional<List<Statement>> vectorBody;

    private final Variable at = new Variable("at", Type.Scalar.INTEGER);
    private final Set<Access> accesses = new LinkedHashSet<>();
    private final Map<Track, SortedSet<Integer>> checked = new LinkedHashMap<>();
    private final List<Statement> setUp = new ArrayList<>();
    private final Map<Variable, Variable> buffers = new HashMap<>();
    private final Map<Track, Expr> shifts = new HashMap<>();
    private final Map<Access, Variable> staged = new HashMap<>();

    Buffers(InnerLoop loop) {
        this.loop = loop;
        Trees.statements(loop.body())
                .forEach(statement -> written(statement).ifPresent(access -> {
                    accesses.add(access);
                    // A store that always happens is known to be within bounds.
                    if (!loop.body().contains(statement)) {
                        check(access);
                    }
                }));
        Trees.subexpressions(loop.body()).flatMap(part -> read(part).stream()).forEach(access -> {
            accesses.add(access);
            check(access);
        });
        this.vectorBody = vectorBody();
    }

    private void check(Access access) {
        checked.computeIfAbsent(access.track(), any -> new TreeSet<>()).add(access.constant());
    }

    private Optional<Access> written(Statement statement) {
        return statement instanceof Statement.Store store ? access(store.array(), store.index()) : Optional.empty();
    }

    private Optional<Access> read(Expr part) {
        return part instanceof Expr.Apply element && Exprs.is(element, Primitive.ELEMENT)
                ? access(element.operand(0), element.operand(1))
                : Optional.empty();
    }

    private Optional<Access> access(Expr array, Expr index) {
        Type element = Exprs.elementType(array.type());
        if (!(array instanceof Variable variable)
                || !loop.isSteady(variable)
                || !(element == Type.Scalar.INTEGER || Exprs.isFloating(element))) {
            return Optional.empty();
        }
        return loop.offset(index).map(Exprs::withoutSpans).map(offset -> {
            int constant = (int) Exprs.valueOf(offset).orElse(0);
            return new Access(new Track(variable, Exprs.add(offset, -(long) constant)), constant);
        });
    }

    boolean isEmpty() {
        return accesses.isEmpty();
    }

    /** What must hold for {@link #loop} to be right. */
    List<Expr.Apply> checks() {
        List<Expr.Apply> checks = new ArrayList<>();
        checked.forEach((track, constants) -> Stream.of(constants.first(), constants.last())
                .distinct()
                .forEach(constant -> checks.add(Expr.Apply.of(
                        Primitive.COVERS,
                        Type.Scalar.BOOLEAN,
                        track.array(),
                        loop.low(),
                        loop.high(),
                        Exprs.add(track.base(), constant)))));
        return checks;
    }

    /** The loop on buffers, for a range that is not empty. */
    List<Statement> loop() {
        if (isEmpty()) {
            return List.of(loop.loop());
        }
        Access lead = accesses.iterator().next();
        if (vectorBody.isPresent() && copied().isPresent()) {
            return List.of(copy(copied().get(), lead));
        }
        Expr bias = name(
                "origin",
                Exprs.subtract(origin(lead.track()), Exprs.add(lead.track().base(), lead.constant())));
        shifts.put(lead.track(), Expr.Constant.of(-lead.constant()));
        Expr low = name("from", Exprs.subtract(loop.low(), bias));
        Expr high = name("to", Exprs.subtract(loop.high(), bias));
        for (Access access : accesses) {
            if (vectorBody.isPresent() && !access.equals(lead)) {
                stage(access, bias, low, high);
            } else {
                buffer(access.track().array());
                shift(access.track(), bias);
            }
        }
        List<Statement> body = new ArrayList<>(
                Rewrite.statements(vectorBody.orElse(loop.body()), statement -> List.of(onBuffers(statement, bias))));
        if (Trees.free(body).contains(loop.index())) {
            body.add(0, new Statement.Let(loop.index(), Exprs.add(at, bias)));
        }
        setUp.add(new Statement.For(at, low, high, 1, body));
        return setUp;
    }

    /** An array that is being stored to must not be read from a copy. */
    private Optional<List<Statement>> vectorBody() {
        List<Statement> body = Masking.apply(loop.body());
        InnerLoop masked = new InnerLoop(new Statement.For(loop.index(), loop.low(), loop.high(), 1, body));
        return body.stream()
                .flatMap(statement -> written(statement).stream())
                .findFirst()
                .filter(lead -> Vectors.suit(
                        masked,
                        part -> masked.isSteady(part)
                                || read(part)
                                        .filter(access -> access.equals(lead)
                                                || !loop.isStored(access.track().array()))
                                        .isPresent()))
                .map(any -> body);
    }

    /** The source, if the loop does nothing but copy. */
    private Optional<Access> copied() {
        return loop.body().get(0) instanceof Statement.Store store ? read(store.value()) : Optional.empty();
    }

    /** HotSpot gives up vectorising a loop that it sometimes finds very short, so those runs are left to the original. */
    Expr isWorthwhile() {
        return vectorBody.isPresent() && copied().isEmpty() && !checked.isEmpty()
                ? Exprs.lessEqual(Expr.Constant.of(SHORTEST_VECTOR_RUN - 1), Exprs.subtract(loop.high(), loop.low()))
                : Exprs.TRUE;
    }

    private Statement copy(Access source, Access target) {
        return new Statement.Perform(Expr.Apply.of(
                Primitive.COPY,
                Type.Scalar.NULL,
                bufferOf(source.track().array()),
                firstPlace(source),
                bufferOf(target.track().array()),
                firstPlace(target),
                Exprs.add(Exprs.subtract(loop.high(), loop.low()), 1)));
    }

    private Expr firstPlace(Access access) {
        return Exprs.subtract(
                Exprs.add(Exprs.add(loop.low(), access.track().base()), access.constant()), origin(access.track()));
    }

    private Statement onBuffers(Statement statement, Expr bias) {
        UnaryOperator<Expr> loads = held -> Rewrite.bottomUp(
                held,
                part -> read(part)
                        .<Expr>map(access -> new Expr.Apply(
                                Primitive.LOAD, place(access, bias), part.type(), ((Expr.Apply) part).span()))
                        .orElse(part));
        return written(statement)
                .map(access -> place(access, bias))
                .<Statement>map(place -> new Statement.Store(
                        place.get(0), place.get(1), loads.apply(((Statement.Store) statement).value())))
                .orElseGet(() -> Rewrite.expressions(statement, loads));
    }

    /** A buffer and a subscript. */
    private List<Expr> place(Access access, Expr bias) {
        Variable copy = staged.get(access);
        return copy != null
                ? List.of(copy, at)
                : List.of(
                        buffer(access.track().array()),
                        Exprs.add(Exprs.add(at, shift(access.track(), bias)), access.constant()));
    }

    private void stage(Access access, Expr bias, Expr low, Expr high) {
        Expr buffer = bufferOf(access.track().array());
        Expr shift = Exprs.add(distance(access.track(), bias), access.constant());
        Expr shifted = Expr.Apply.of(
                Primitive.SHIFTED, buffer.type(), Expr.Constant.of(staged.size()), buffer, shift, low, high);
        String side = access.constant() < 0 ? "Before" : access.constant() > 0 ? "After" : "Data";
        staged.put(access, name(access.track().array().name() + side, shifted));
    }

    private Variable buffer(Variable array) {
        return buffers.computeIfAbsent(array, any -> name(array.name() + "Data", bufferOf(array)));
    }

    private static Expr bufferOf(Variable array) {
        return Expr.Apply.of(Primitive.BUFFER, new Type.Buffer((Type.Scalar) Exprs.elementType(array.type())), array);
    }

    private Expr shift(Track track, Expr bias) {
        return shifts.computeIfAbsent(track, any -> name(track.array().name() + "Shift", distance(track, bias)));
    }

    /** How far a track's places are from the leading buffer's. */
    private static Expr distance(Track track, Expr bias) {
        return Exprs.subtract(Exprs.add(bias, track.base()), origin(track));
    }

    private static Expr origin(Track track) {
        return Expr.Apply.of(Primitive.ORIGIN, Type.Scalar.INTEGER, track.array());
    }

    private Variable name(String name, Expr value) {
        Variable variable = new Variable(name, value.type());
        setUp.add(new Statement.Let(variable, value));
        return variable;
    }
}
