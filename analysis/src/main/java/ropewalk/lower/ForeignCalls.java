package ropewalk.lower;

import java.util.ArrayList;
import java.util.List;
import ropewalk.if1.If1Module;
import ropewalk.ir.Expr;
import ropewalk.ir.Operation;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.source.CompileError;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/** Wraps a {@code %$c=} function in a routine, so that to every pass it is a call like any other. */
final class ForeignCalls {
    private ForeignCalls() {}

    static Routine routine(If1Module.Import function) {
        List<Type> results = function.signature().results();
        if (results.size() != 1 || !isPlain(results.get(0).resolved())) {
            throw refusal(function, "must return one number, boolean or character, not " + TypeText.of(results));
        }
        List<Variable> parameters = new ArrayList<>();
        for (Type declared : function.signature().parameters()) {
            Type type = declared.resolved();
            if (!isPlain(type instanceof Type.ArrayOf array ? array.element() : type)) {
                throw refusal(
                        function,
                        "cannot take argument " + (parameters.size() + 1) + ", of type " + TypeText.of(type)
                                + ": it can take numbers, booleans and characters, and one-dimensional arrays of them");
            }
            parameters.add(new Variable("argument", type));
        }
        Variable result = new Variable("result", results.get(0).resolved());
        Expr call = new Expr.Apply(
                new Operation.Foreign(function.name()), List.copyOf(parameters), result.type(), function.span());
        return new Routine(
                function.name(),
                List.copyOf(parameters),
                List.of(new Statement.Let(result, call)),
                List.of(result),
                List.of(),
                function.span());
    }

    private static boolean isPlain(Type type) {
        return type instanceof Type.Scalar && type != Type.Scalar.NULL;
    }

    private static CompileError refusal(If1Module.Import function, String cause) {
        return new CompileError(function.span(), "the C function " + function.name() + " " + cause);
    }
}
