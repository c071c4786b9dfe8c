package ropewalk.lower;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.if1.Literals;
import ropewalk.if1.Operand;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult.Reduction;
import ropewalk.ir.Primitive;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The values of literals, and the zero of each type. */
final class Constants {
    private Constants() {}

    static Expr of(Operand.Literal literal, Span span) {
        Type type = literal.type().resolved();
        if (Literals.isError(literal)) {
            return new Expr.Apply(Primitive.ERROR, List.of(), type, span);
        }
        if (!(type instanceof Type.Scalar scalar)) {
            return new Expr.Constant(type, Literals.stringValue(literal));
        }
        return switch (scalar) {
            case BOOLEAN -> Expr.Constant.of(Literals.booleanValue(literal));
            case CHARACTER -> new Expr.Constant(type, (char) Literals.characterValue(literal));
            case INTEGER, LONG -> Exprs.constant(type, Literals.integerValue(literal));
            case REAL -> new Expr.Constant(type, Literals.realValue(literal));
            case DOUBLE -> new Expr.Constant(type, Literals.doubleValue(literal));
            case NULL -> Expr.Constant.NIL;
        };
    }

    /** What {@code value of} gives when there are no values. */
    static Expr zero(Type type) {
        return zero(type, Set.of()).orElse(Expr.Apply.of(Primitive.ERROR, type));
    }

    /** A union takes its first tag that does not lead back to one of the unions that it is inside. */
    private static Optional<Expr> zero(Type type, Set<Type> inside) {
        if (type instanceof Type.RecordOf record) {
            List<Expr> fields = new ArrayList<>();
            record.fields().forEach(field -> zero(field.type(), inside).ifPresent(fields::add));
            return Optional.<Expr>of(new Expr.Apply(Primitive.RECORD, fields, type, Span.NONE))
                    .filter(any -> fields.size() == record.fields().size());
        } else if (type instanceof Type.UnionOf union) {
            Set<Type> deeper = new HashSet<>(inside);
            return IntStream.range(0, deeper.add(union) ? union.tags().size() : 0)
                    .boxed()
                    .flatMap(tag -> zero(union.tags().get(tag).type(), deeper).stream()
                            .<Expr>map(payload -> Expr.Apply.of(Primitive.UNION, type, Expr.Constant.of(tag), payload)))
                    .findFirst();
        }
        return Optional.of(
                type instanceof Type.Scalar ? Exprs.number(type, 0) : Combining.identity(Reduction.CATENATE, type));
    }
}
