package ropewalk.codegen.spmd;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.ir.Expr;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Operation;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.sets.Lists;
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
        return new Operation.Support(method).on(receiver, arguments, result, Span.NONE);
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

    static Expr name(LoopResult.Reduction reduction) {
        return Expr.Constant.of(reduction.name().toLowerCase(Locale.ROOT));
    }

    /** A matrix as rows of integers, each with its divisor after a slash unless that is 1. */
    static Expr matrix(Matrix matrix) {
        return Expr.Constant.of(IntStream.range(0, matrix.rows())
                .mapToObj(row ->
                        matrix.numerators(row).stream().map(String::valueOf).collect(Collectors.joining(" "))
                                + (matrix.denominator(row) == 1 ? "" : " / " + matrix.denominator(row)))
                .collect(Collectors.joining("; ")));
    }

    /** Gives a hollow array the layout that {@link Forms#layout} describes. */
    static Statement layOut(Variable array, List<Expr> layout) {
        return perform(RANK, "layOut", Lists.concat(List.of(array), layout));
    }
}
