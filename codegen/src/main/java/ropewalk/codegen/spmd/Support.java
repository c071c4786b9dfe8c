package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.ir.Expr;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Operation;
import ropewalk.ir.Statement;
import ropewalk.linear.Matrix;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Calls of the support library. */
final class Support {
    static final Type MAPPING = new Type.Handle("Mapping");
    static final Type TEMPLATE = new Type.Handle("Template");
    static final Type EXCHANGE = new Type.Handle("Exchange");
    static final Type PIPELINE = new Type.Handle("Pipeline");
    static final Expr RANK = Operation.Support.RANK;

    private Support() {}

    static Expr call(Expr receiver, String method, Type result, List<? extends Expr> arguments) {
        List<Expr> operands = new ArrayList<>(List.of(receiver));
        operands.addAll(arguments);
        return new Expr.Apply(new Operation.Support(method), operands, result, Span.NONE);
    }

    static Expr call(Expr receiver, String method, Type result, Expr... arguments) {
        return call(receiver, method, result, List.of(arguments));
    }

    static Statement perform(Expr receiver, String method, List<? extends Expr> arguments) {
        return new Statement.Perform(call(receiver, method, Type.Scalar.NULL, arguments));
    }

    static Statement perform(Expr receiver, String method, Expr... arguments) {
        return perform(receiver, method, List.of(arguments));
    }

    /** Some arguments, then more. */
    static List<Expr> arguments(List<? extends Expr> first, List<? extends Expr> rest) {
        List<Expr> all = new ArrayList<>(first);
        all.addAll(rest);
        return all;
    }

    static Expr name(LoopResult.Reduction reduction) {
        return text(reduction.name().toLowerCase(Locale.ROOT));
    }

    static Expr text(String value) {
        return new Expr.Constant(new Type.ArrayOf(Type.Scalar.CHARACTER), value);
    }

    /** A matrix as rows of integers, each with its divisor after a slash unless that is 1. */
    static Expr matrix(Matrix matrix) {
        return text(IntStream.range(0, matrix.rows())
                .mapToObj(row ->
                        matrix.numerators(row).stream().map(String::valueOf).collect(Collectors.joining(" "))
                                + (matrix.denominator(row) == 1 ? "" : " / " + matrix.denominator(row)))
                .collect(Collectors.joining("; ")));
    }

    /** The name of the way in which elements of a type are stored. */
    static Expr kind(Type element) {
        if (element instanceof Type.Scalar scalar) {
            return text((scalar == Type.Scalar.NULL ? Type.Scalar.BOOLEAN : scalar).name());
        }
        return text("COUNTED");
    }
}
