package ropewalk.types;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Prints types in SISAL's syntax. Where a type refers back to itself, its name stands for it. */
public final class TypeText {
    private TypeText() {}

    public static String of(Type type) {
        if (type instanceof Type.Scalar scalar) {
            return nameOf(scalar);
        }
        if (type instanceof Type.ArrayOf array) {
            return "array[" + of(array.declaredElement()) + "]";
        }
        if (type instanceof Type.StreamOf stream) {
            return "stream[" + of(stream.declaredElement()) + "]";
        }
        if (type instanceof Type.RecordOf record) {
            return "record" + fields(record.fields());
        }
        if (type instanceof Type.UnionOf union) {
            return "union" + fields(union.tags());
        }
        if (type instanceof Type.Multiple multiple) {
            return "multiple[" + of(multiple.element()) + "]";
        }
        if (type instanceof Type.Signature signature) {
            return "function(" + (of(signature.parameters()) + " returns ").stripLeading() + of(signature.results())
                    + ")";
        }
        if (type instanceof Type.Buffer buffer) {
            return "buffer[" + of(buffer.element()) + "]";
        }
        return type instanceof Type.Handle handle ? handle.className() : type.toString();
    }

    /** The types with commas between them, as after {@code returns}. */
    public static String of(List<Type> types) {
        return types.stream().map(TypeText::of).collect(joining(", "));
    }

    private static String fields(List<Type.Field> fields) {
        return fields.stream()
                .map(field -> field.name() + ": " + of(field.declaredType()))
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
