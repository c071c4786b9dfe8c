package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** The elements of numeric arrays that move with a loop's index. */
final class Accesses {
    /** The elements at index + base + some constant of one array. */
    record Track(Variable array, Expr base) {
        Expr origin() {
            return Expr.Apply.of(Primitive.ORIGIN, Type.Scalar.INTEGER, array);
        }

        Expr buffer() {
            return Expr.Apply.of(
                    Primitive.BUFFER, new Type.Buffer((Type.Scalar) Exprs.elementType(array.type())), array);
        }
    }

    record Access(Track track, int constant) {
        /** The index at which this is the first element of its buffer. */
        Expr bias() {
            return Exprs.subtract(track.origin(), Exprs.add(track.base(), constant));
        }

        /** Where this is in its buffer at an index. */
        Expr place(Expr index) {
            return Exprs.subtract(Exprs.add(Exprs.add(index, track.base()), constant), track.origin());
        }
    }

    private final InnerLoop loop;
    private final Set<Access> all = new LinkedHashSet<>();
    private final Map<Track, SortedSet<Integer>> checked = new LinkedHashMap<>();

    Accesses(InnerLoop loop) {
        this.loop = loop;
        Trees.statements(loop.body())
                .forEach(statement -> written(statement).ifPresent(access -> {
                    all.add(access);
                    // A store that always happens is known to be within bounds.
                    if (!loop.body().contains(statement)) {
                        check(access);
                    }
                }));
        Trees.subexpressions(loop.body()).flatMap(part -> read(part).stream()).forEach(access -> {
            all.add(access);
            check(access);
        });
    }

    private void check(Access access) {
        checked.computeIfAbsent(access.track(), any -> new TreeSet<>()).add(access.constant());
    }

    Optional<Access> written(Statement statement) {
        return statement instanceof Statement.Store store ? access(store.array(), store.index()) : Optional.empty();
    }

    Optional<Access> read(Expr part) {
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

    /** The stores first. */
    List<Access> all() {
        return List.copyOf(all);
    }

    /** What must hold for every access to be within its buffer. */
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
}
