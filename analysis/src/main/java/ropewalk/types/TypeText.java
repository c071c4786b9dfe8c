package ropewalk.types;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Prints types in SISAL's syntax. Where a type refers back to itself, its name stands for it. */
public final class TypeText {
    private final Function<Type, Optional<String>> names;

    private TypeText(Function<Type, Optional<String>> names) {
        this.names = names;
    }

    public static String of(Type type) {
        return of(type, part -> Optional.empty());
    }

    /** The types with commas between them, as after {@code returns}. */
    public static String of(List<Type> types) {
        return types.stream().map(TypeText::of).collect(joining(", "));
    }

    /** Prints each part that has a name by that name. */
    public static String of(Type type, Function<Type, Optional<String>> names) {
        return new TypeText(names).text(type);
    }

    /** Likewise, but for the type itself, whose structure is shown even if it has a name. */
    public static String unnamed(Type type, Function<Type, Optional<String>> names) {
        return new TypeText(names).structure(type);
    }

    private String text(Type type) {
        return names.apply(type).orElseGet(() -> structure(type));
    }

    private String structure(Type type) {
        if (type instanceof Type.Scalar scalar) {
            return nameOf(scalar);
        }
        if (type instanceof Type.ArrayOf array) {
            return "array[" + text(array.declaredElement()) + "]";
        }
        if (type instanceof Type.StreamOf stream) {
            return "stream[" + text(stream.declaredElement()) + "]";
        }
        if (type instanceof Type.RecordOf record) {
            return "record" + fields(record.fields());
        }
        if (type instanceof Type.UnionOf union) {
            return "union" + fields(union.tags());
        }
        if (type instanceof Type.Multiple multiple) {
            return "multiple[" + text(multiple.element()) + "]";
        }
        if (type instanceof Type.Signature signature) {
            String parameters = list(signature.parameters()) + " returns ";
            return "function(" + parameters.stripLeading() + list(signature.results()) + ")";
        }
        if (type instanceof Type.Dense dense) {
            return text(dense.element()) + "[]".repeat(dense.rank());
        }
        if (type instanceof Type.Buffer buffer) {
            return "buffer[" + text(buffer.element()) + "]";
        }
        return type instanceof Type.Handle handle ? handle.className() : type.toString();
    }

    private String list(List<Type> types) {
        return types.stream().map(this::text).collect(joining(", "));
    }

    private String fields(List<Type.Field> fields) {
        return fields.stream()
                .map(field -> field.name() + ": " + text(field.declaredType()))
                .collect(joining("; ", "[", "]"));
    }

    private static String nameOf(Type.Scalar scalar) {
        return switch (scalar) {
            case BOOLEAN -> "boolean";
            case CHARACTER -> "character";
            case INTEGER -> "integer";
            case LONG -> "long";
            case REAL -> "real";
            case DOUBLE -> "double_real";
            case NULL -> "null";
        };
    }
}
