package ropewalk.sisal.translate;

import static ropewalk.types.Type.Scalar.BOOLEAN;
import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import ropewalk.if1.Opcode;
import ropewalk.ir.Exprs;
import ropewalk.sisal.draft.Value;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The predefined functions. Their names are not reserved, so a program's own function hides one. */
public enum BuiltIn {
    ABS(Opcode.ABS, Wanted.NUMBER),
    MAX(Opcode.MAX, Wanted.NUMBER, Wanted.LIKE_FIRST),
    MIN(Opcode.MIN, Wanted.NUMBER, Wanted.LIKE_FIRST),
    MOD(Opcode.MOD, Wanted.WHOLE, Wanted.WHOLE),
    EXP(Opcode.EXP, Wanted.NUMBER, Wanted.EXPONENT),
    FLOOR(Opcode.FLOOR, Wanted.FLOATING),
    TRUNC(Opcode.TRUNC, Wanted.FLOATING),
    ARRAY_ADDH(Opcode.A_ADD_H, Wanted.ARRAY, Wanted.ELEMENT),
    ARRAY_ADDL(Opcode.A_ADD_L, Wanted.ARRAY, Wanted.ELEMENT),
    ARRAY_ADJUST(Opcode.A_ADJUST, Wanted.ARRAY, Wanted.WHOLE, Wanted.WHOLE),
    ARRAY_FILL(Opcode.A_FILL, Wanted.WHOLE, Wanted.WHOLE, Wanted.ANY),
    ARRAY_LIMH(Opcode.A_LIM_H, Wanted.ARRAY),
    ARRAY_LIML(Opcode.A_LIM_L, Wanted.ARRAY),
    ARRAY_PREFIXSIZE(Opcode.PREFIX_SIZE, Wanted.ARRAY),
    ARRAY_REMH(Opcode.A_REM_H, Wanted.ARRAY),
    ARRAY_REML(Opcode.A_REM_L, Wanted.ARRAY),
    ARRAY_SETL(Opcode.A_SET_L, Wanted.ARRAY, Wanted.WHOLE),
    ARRAY_SIZE(Opcode.A_SIZE, Wanted.ARRAY),
    STREAM_APPEND(Opcode.A_ADD_H, Wanted.STREAM, Wanted.ELEMENT),
    STREAM_EMPTY(Opcode.A_IS_EMPTY, Wanted.STREAM),
    STREAM_FIRST(Opcode.A_ELEMENT, Wanted.STREAM),
    STREAM_PREFIXSIZE(Opcode.PREFIX_SIZE, Wanted.STREAM),
    STREAM_REST(Opcode.A_REM_L, Wanted.STREAM),
    STREAM_SIZE(Opcode.A_SIZE, Wanted.STREAM);

    /** What an argument must be. The last three depend on the first argument. */
    private enum Wanted {
        ANY,
        WHOLE,
        NUMBER,
        FLOATING,
        ARRAY,
        STREAM,
        LIKE_FIRST,
        EXPONENT,
        ELEMENT
    }

    private static final Map<String, BuiltIn> BY_NAME =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(BuiltIn::name, builtIn -> builtIn));

    private final Opcode opcode;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<Wanted> wants;

    BuiltIn(Opcode opcode, Wanted... wants) {
        this.opcode = opcode;
        this.wants = List.of(wants);
    }

    public static Optional<BuiltIn> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name.toUpperCase(Locale.ROOT)));
    }

    int arity() {
        return wants.size();
    }

    Value apply(Name name, List<Value> arguments, Span span, Scope scope) {
        Type first = arguments.get(0).type();
        for (int i = 0; i < arity(); i++) {
            Value argument = arguments.get(i);
            Optional<String> wanted = unmet(wants.get(i), argument.type(), first, scope.checker());
            if (wanted.isPresent()) {
                String role = (arity() == 1 ? "the argument" : "argument " + (i + 1)) + " of " + name;
                throw scope.checker().mismatch(argument, wanted.get(), role);
            }
        }
        Type result = switch (opcode) {
            case FLOOR, TRUNC, A_LIM_H, A_LIM_L, A_SIZE, PREFIX_SIZE -> INTEGER;
            case A_IS_EMPTY -> BOOLEAN;
            case A_ELEMENT -> Exprs.elementType(first);
            case A_FILL -> new Type.ArrayOf(arguments.get(2).type());
            default -> first;
        };
        List<Value> inputs = this == STREAM_FIRST ? List.of(arguments.get(0), Constants.one(span)) : arguments;
        return scope.graph().node(opcode, result, span, inputs);
    }

    /** What an argument should have been, if it is not. */
    private static Optional<String> unmet(Wanted want, Type type, Type first, Checker checker) {
        return Optional.ofNullable(
                switch (want) {
                    case ANY -> null;
                    case WHOLE -> type.equals(INTEGER) ? null : "integer";
                    case NUMBER -> Types.isNumber(type) ? null : Types.NUMBER;
                    case FLOATING -> Exprs.isFloating(type) ? null : "real or double_real";
                    case ARRAY -> type instanceof Type.ArrayOf ? null : "an array";
                    case STREAM -> type instanceof Type.StreamOf ? null : "a stream";
                    case LIKE_FIRST -> type.equals(first) ? null : checker.describe(first) + ", like the first";
                    case EXPONENT ->
                        type.equals(first) || type.equals(INTEGER)
                                ? null
                                : (first.equals(INTEGER) ? "" : checker.describe(first) + " or ") + "integer";
                    case ELEMENT ->
                        equivalent(type, Exprs.elementType(first)) ? null : checker.describe(Exprs.elementType(first));
                });
    }
}
