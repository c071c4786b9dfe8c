package ropewalk.sisal.translate;

import static java.util.stream.Collectors.joining;
import static ropewalk.types.Type.Scalar.CHARACTER;
import static ropewalk.types.Type.Scalar.DOUBLE;
import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.Type.Scalar.REAL;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.if1.Opcode;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.sisal.syntax.SisalParser.ConversionContext;
import ropewalk.sisal.syntax.SisalParser.NameOrCallContext;
import ropewalk.source.Prose;
import ropewalk.source.Span;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/** Calls of the program's functions and of predefined ones, and conversions between scalars. */
final class Calls {
    private static final Set<String> MATH_GLOBALS =
            Set.of("sqrt", "sin", "cos", "tan", "asin", "acos", "atan", "log", "log10", "etothe");

    private Calls() {}

    static List<Value> call(NameOrCallContext call, Scope scope) {
        Checker checker = scope.checker();
        Name name = checker.name(call.NAME());
        Span span = checker.span(call);
        Optional<List<Value>> given = Checker.attempt(() -> scope.values(call.expressions()));
        scope.offerTo(name);
        Optional<FunctionScope.Callee> own = scope.declarations().find(name);
        if (own.isEmpty()) {
            BuiltIn builtIn =
                    BuiltIn.named(name.text()).orElseThrow(() -> checker.refuse(name.span(), unknown(name, scope)));
            checker.log().define(Symbol.Kind.BUILT_IN, name, null);
            List<Value> arguments = counted(given, builtIn.arity(), name, checker);
            List<Value> results = List.of(builtIn.apply(name, arguments, span, scope));
            checker.log()
                    .define(Symbol.Kind.BUILT_IN, name, new Type.Signature(Types.of(arguments), Types.of(results)));
            return results;
        }
        FunctionScope.Callee callee = own.get();
        Type.Signature signature = callee.signature();
        List<Value> inputs = new ArrayList<>(List.of(Value.literal(callee.graphName(), signature, name.span())));
        inputs.addAll(checker.expectAll(
                counted(given, signature.parameters().size(), name, checker),
                signature.parameters(),
                place -> "argument '" + callee.parameterNames().get(place - 1) + "' of " + name));
        return scope.graph().outputs(scope.graph().add(Opcode.CALL, span, inputs), signature.results(), span);
    }

    private static List<Value> counted(Optional<List<Value>> given, int arity, Name name, Checker checker) {
        List<Value> arguments = given.orElseThrow(Abandoned::new);
        if (arguments.size() != arity) {
            throw checker.refuse(
                    name.span(),
                    name + " takes " + Prose.count(arity, "argument") + ", but is given " + arguments.size());
        }
        return arguments;
    }

    private static String unknown(Name name, Scope scope) {
        Optional<Name> later = scope.declarations().definition(name);
        if (later.isPresent()) {
            return name + " is called before its definition on line "
                    + later.get().span().line() + "; move that up, or declare it first with 'forward function'";
        }
        if (scope.sees(name)) {
            return name + " is a value, not a function; a subscript is written in square brackets";
        }
        String advice = MATH_GLOBALS.contains(name.key())
                ? "; declare it with 'global " + name.key() + "(x: real returns real)'"
                : "";
        return "the function " + name + " is not defined" + advice;
    }

    static Value conversion(ConversionContext conversion, Scope scope) {
        Checker checker = scope.checker();
        Name name = checker.name(conversion.getStart());
        Value operand = counted(Optional.of(scope.values(conversion.expressions())), 1, name, checker)
                .get(0);
        Conversion rule = switch (conversion.getStart().getType()) {
            case SisalLexer.INTEGER -> new Conversion(Opcode.INT, List.of(REAL, DOUBLE, CHARACTER));
            case SisalLexer.REAL -> new Conversion(Opcode.SINGLE, List.of(INTEGER, DOUBLE));
            case SisalLexer.DOUBLE_REAL -> new Conversion(Opcode.DOUBLE, List.of(INTEGER, REAL));
            default -> new Conversion(Opcode.CHAR, List.of(INTEGER));
        };
        if (!rule.sources().contains(operand.type())) {
            String wanted = rule.sources().stream().map(TypeText::of).collect(joining(" or "));
            throw checker.mismatch(operand, wanted, "the argument of " + name);
        }
        return scope.graph()
                .node(rule.opcode(), TypeScope.scalar(conversion.getStart()), checker.span(conversion), operand);
    }

    private record Conversion(Opcode opcode, List<Type> sources) {}
}
