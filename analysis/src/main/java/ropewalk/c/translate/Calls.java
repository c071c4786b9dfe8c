package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.c.syntax.CParser.ArgumentContext;
import ropewalk.c.syntax.CParser.CallContext;
import ropewalk.c.syntax.CParser.NameContext;
import ropewalk.c.syntax.CParser.TermContext;
import ropewalk.c.syntax.Word;
import ropewalk.c.translate.Operand.Address;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.procedure.Step;
import ropewalk.source.Prose;
import ropewalk.source.Span;

/** Translates calls of the file's own functions and of the library's numerical ones. */
final class Calls {
    private static final Set<String> EXITS = Set.of("exit", "_Exit", "abort");
    static final Map<String, Numerical> LIBRARY = library();

    private final Context context;
    private final Expressions expressions;

    record Numerical(Operation operation, int arity, Arithmetic type) {}

    Calls(Context context) {
        this.context = context;
        this.expressions = new Expressions(context);
    }

    void perform(CallContext call, Span span) {
        String name = name(call);
        if (context.defined.contains(name)) {
            context.add(new Step.Call(name, arguments(call, name, signature(name)), span));
        } else if (EXITS.contains(name)) {
            boolean succeeds =
                    call.argument().size() == 1 && call.argument(0).getText().equals("0");
            if (!succeeds) {
                new Opaques(context).add(unknown(name), call, span, Set.of());
            }
            context.add(new Step.Stop(span));
        } else {
            expressions.discard(value(call), span);
        }
    }

    Value value(CallContext call) {
        String name = name(call);
        Span span = Word.span(call);
        if (context.defined.contains(name)) {
            CType.Function signature = signature(name);
            if (signature.result() instanceof Arithmetic type) {
                Operation invoke = new Operation.Invoke(name);
                return new Value(new Expr.Apply(invoke, arguments(call, name, signature), type.type(), span), type);
            }
            throw signature.result().equals(CType.Foreign.VOID)
                    ? context.problems.refuse(span, name + " returns no value")
                    : new NotNumerical("a call of " + name + ", whose result is not a number");
        }
        Numerical known = LIBRARY.get(name);
        // In tgmath.h these names take the type of their arguments.
        if (known == null || context.text.unread().contains("tgmath.h")) {
            throw unknown(name);
        }
        List<Expr> operands = terms(call, name, known.arity()).stream()
                .map(term -> Conversions.convert(expressions.value(term), known.type())
                        .expr())
                .toList();
        return new Value(
                new Expr.Apply(known.operation(), operands, known.type().type(), span), known.type());
    }

    private static Map<String, Numerical> library() {
        Map<String, Numerical> library = new HashMap<>();
        for (MathFunction function : MathFunction.values()) {
            for (Arithmetic type : List.of(Arithmetic.FLOAT, Arithmetic.DOUBLE)) {
                library.put(function.nameInC(type.type()), new Numerical(function, function.arity(), type));
            }
        }
        library.put("abs", new Numerical(Primitive.ABSOLUTE, 1, Arithmetic.INT));
        library.put("labs", new Numerical(Primitive.ABSOLUTE, 1, Arithmetic.LONG));
        library.put("llabs", new Numerical(Primitive.ABSOLUTE, 1, Arithmetic.LONG));
        return Map.copyOf(library);
    }

    private String name(CallContext call) {
        if (Phrases.bare(call.term()) instanceof NameContext name) {
            Symbol symbol = context.symbols.find(name.getText());
            if (symbol == null || symbol.type instanceof CType.Function) {
                return name.getText();
            } else if (symbol.variable != null) {
                throw context.problems.refuse(Word.span(name), symbol.name + " is not a function");
            }
        }
        throw new NotNumerical("a call through a pointer");
    }

    private CType.Function signature(String name) {
        Symbol symbol = context.symbols.find(name);
        if (symbol != null && symbol.type instanceof CType.Function signature && signature.fixed()) {
            return signature;
        }
        throw new NotNumerical("a call of " + name + ", whose parameters are not all declared before it");
    }

    private List<TermContext> terms(CallContext call, String name, int count) {
        List<ArgumentContext> arguments = call.argument();
        if (arguments.size() != count || arguments.stream().anyMatch(argument -> argument.term() == null)) {
            throw context.problems.refuse(Word.span(call), name + " takes " + Prose.count(count, "value"));
        }
        return arguments.stream().map(ArgumentContext::term).toList();
    }

    private List<Expr> arguments(CallContext call, String name, CType.Function signature) {
        List<TermContext> terms = terms(call, name, signature.parameters().size());
        List<Expr> arguments = new ArrayList<>();
        for (int i = 0; i < terms.size(); i++) {
            Symbol parameter = signature.parameters().get(i);
            TermContext term = terms.get(i);
            if (parameter.variable == null) {
                throw new NotNumerical("a call of " + name + ", whose parameters are not all numerical");
            } else if (parameter.type instanceof Arithmetic type) {
                arguments.add(Conversions.convert(expressions.value(term), type).expr());
            } else {
                arguments.add(array(expressions.operand(term), parameter, Word.span(term)));
            }
        }
        return List.copyOf(arguments);
    }

    private static Expr array(Operand operand, Symbol parameter, Span span) {
        if (operand instanceof Address address
                && address.array().element().storage() == parameter.element().storage()
                && address.type().layers().size() == parameter.type.layers().size()
                && address.type().hasRowPointers() == parameter.type.hasRowPointers()) {
            Symbol array = address.array();
            array.escapes |= !array.type.isPointer();
            if (address.fixed().isEmpty() && Exprs.equalsConstant(address.offset(), 0)) {
                return array.variable();
            } else if (!parameter.type.hasRowPointers()) {
                return Places.firstCell(address, span);
            }
        }
        throw new NotNumerical("an argument that is not an array of the parameter's type");
    }

    private static NotNumerical unknown(String name) {
        return new NotNumerical("a call of " + name);
    }
}
