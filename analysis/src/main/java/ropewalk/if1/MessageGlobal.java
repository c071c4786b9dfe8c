package ropewalk.if1;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.types.Type;
import ropewalk.types.Type.Field;
import ropewalk.types.Type.Scalar;
import ropewalk.types.TypeEquivalence;

/**
 * One of the {@code sm_} functions through which the ranks of an SPMD program pass messages. The last parameter and the
 * first result of each are a dummy integer, by which a program makes one call depend on another.
 */
public record MessageGlobal(Action action, Scalar element) {
    public enum Action {
        RANK("sm_rank"),
        SIZE("sm_size"),
        SEND("sm_sendA"),
        RECEIVE("sm_recvA"),
        SCATTER("sm_scatter"),
        BROADCAST("sm_bcast"),
        BROADCAST_ARRAY("sm_bcastA"),
        REDUCE("sm_reduce");

        private final String stem;

        Action(String stem) {
            this.stem = stem;
        }
    }

    public static final MessageGlobal RANK = new MessageGlobal(Action.RANK, Scalar.INTEGER);
    public static final MessageGlobal SIZE = new MessageGlobal(Action.SIZE, Scalar.INTEGER);

    /** The types of what messages carry. */
    public static final List<Scalar> ELEMENTS =
            List.of(Scalar.INTEGER, Scalar.REAL, Scalar.DOUBLE, Scalar.BOOLEAN, Scalar.CHARACTER);

    public static List<MessageGlobal> all() {
        List<MessageGlobal> all = new ArrayList<>(List.of(RANK, SIZE));
        Stream.of(Action.SEND, Action.RECEIVE, Action.SCATTER, Action.BROADCAST, Action.BROADCAST_ARRAY, Action.REDUCE)
                .forEach(action -> ELEMENTS.forEach(element -> all.add(new MessageGlobal(action, element))));
        all.remove(new MessageGlobal(Action.REDUCE, Scalar.CHARACTER));
        return all;
    }

    /** The global of that name, ignoring case, whatever its signature. */
    public static Optional<MessageGlobal> named(String name) {
        return all().stream()
                .filter(global -> global.title().equalsIgnoreCase(name))
                .findFirst();
    }

    public static Optional<MessageGlobal> find(String name, Type.Signature signature) {
        return named(name).filter(global -> TypeEquivalence.equivalent(global.signature(), signature));
    }

    /** The name in a program. All but the first two end in the initial of the element's type. */
    public String title() {
        return action == Action.RANK || action == Action.SIZE
                ? action.stem
                : action.stem + element.name().charAt(0);
    }

    public List<Field> parameters() {
        Field buffer = new Field("buffer", new Type.ArrayOf(element));
        Field dep = integer("dep");
        return switch (action) {
            case RANK, SIZE -> List.of(dep);
            case SEND -> List.of(buffer, integer("count"), integer("target"), integer("label"), dep);
            case RECEIVE -> List.of(integer("count"), integer("source"), integer("label"), dep);
            case SCATTER -> List.of(buffer, dep);
            case BROADCAST -> List.of(new Field("x", element), dep);
            case BROADCAST_ARRAY -> List.of(buffer, integer("count"), dep);
            case REDUCE -> List.of(new Field("part", element), integer("operation"), dep);
        };
    }

    public Type.Signature signature() {
        List<Type> results = switch (action) {
            case SEND -> List.of(Scalar.INTEGER);
            case RECEIVE, BROADCAST_ARRAY -> List.of(Scalar.INTEGER, new Type.ArrayOf(element));
            case RANK, SIZE, SCATTER, BROADCAST, REDUCE -> List.of(Scalar.INTEGER, element);
        };
        return new Type.Signature(parameters().stream().map(Field::type).toList(), results);
    }

    private static Field integer(String name) {
        return new Field(name, Scalar.INTEGER);
    }
}
