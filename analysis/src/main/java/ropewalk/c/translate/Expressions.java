package ropewalk.c.translate;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.c.syntax.CParser.BinaryContext;
import ropewalk.c.syntax.CParser.CallContext;
import ropewalk.c.syntax.CParser.CastContext;
import ropewalk.c.syntax.CParser.ConditionalContext;
import ropewalk.c.syntax.CParser.ExpressionContext;
import ropewalk.c.syntax.CParser.LiteralContext;
import ropewalk.c.syntax.CParser.LogicalContext;
import ropewalk.c.syntax.CParser.MemberContext;
import ropewalk.c.syntax.CParser.NameContext;
import ropewalk.c.syntax.CParser.ParenthesisedContext;
import ropewalk.c.syntax.CParser.PrefixContext;
import ropewalk.c.syntax.CParser.SizeOfTypeContext;
import ropewalk.c.syntax.CParser.SubscriptContext;
import ropewalk.c.syntax.CParser.TermContext;
import ropewalk.c.syntax.CParser.TextContext;
import ropewalk.c.syntax.Literals;
import ropewalk.c.syntax.Word;
import ropewalk.c.translate.Operand.Address;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Translates expressions. Their assignments become steps, which are added before the value is used. */
final class Expressions {
    private final Context context;

    Expressions(Context context) {
        this.context = context;
    }

    Value value(TermContext term) {
        return number(operand(term));
    }

    Value value(ExpressionContext expression) {
        return number(operand(expression));
    }

    /** The value of an integer constant expression. */
    OptionalLong constant(TermContext term) {
        try {
            Value value = context.prepare(() -> value(term)).result();
            OptionalLong known = Exprs.valueOf(context.macros.folded(
                    Conversions.convert(value, value.type().promoted()).expr()));
            if (known.isEmpty()) {
                context.problems.error(Word.span(term), "this must be an integer constant");
            }
            return known;
        } catch (NotNumerical e) {
            return OptionalLong.empty();
        }
    }

    /** Evaluates a term for its effects alone. */
    void perform(TermContext term, Span span) {
        if (term instanceof ParenthesisedContext brackets) {
            brackets.expression().term().forEach(part -> perform(part, span));
        } else if (term instanceof CastContext cast
                && new Types(context).of(cast.typeName()).equals(CType.Foreign.VOID)) {
            perform(cast.term(), span);
        } else if (term instanceof CallContext call) {
            new Calls(context).perform(call, span);
        } else if (Assignments.assigns(term)) {
            new Assignments(context).perform(term, span);
        } else if (term instanceof ConditionalContext choice) {
            context.add(new Step.If(
                    Conversions.truth(value(choice.term(0))),
                    context.collect(() -> choice.expression().term().forEach(part -> perform(part, span))),
                    context.collect(() -> perform(choice.term(1), span)),
                    span));
        } else {
            discard(operand(term), span);
        }
    }

    void discard(Operand operand, Span span) {
        if (operand instanceof Value value && Steps.invokes(value.expr())) {
            context.hold("unused", value, span);
        } else if (operand instanceof Address address && Steps.invokes(Places.firstCell(address, span))) {
            throw new NotNumerical("pointer arithmetic");
        }
    }

    Operand operand(ExpressionContext expression) {
        List<TermContext> terms = expression.term();
        terms.subList(0, terms.size() - 1).forEach(term -> perform(term, Word.outerSpan(term)));
        return operand(terms.get(terms.size() - 1));
    }

    Operand operand(TermContext term) {
        Span span = Word.span(term);
        if (term instanceof NameContext name) {
            return name(name);
        } else if (term instanceof LiteralContext) {
            return context.macros.name(term, literal(term.getText(), span));
        } else if (term instanceof ParenthesisedContext brackets) {
            Operand inner = operand(brackets.expression());
            return inner instanceof Value value ? context.macros.name(term, value) : inner;
        } else if (term instanceof SubscriptContext subscript) {
            Operand left = operand(subscript.term());
            Operand right = operand(subscript.expression());
            if (left instanceof Value && right instanceof Value) {
                throw context.problems.refuse(span, "this has a subscript too many, or is not an array");
            }
            return Places.follow((Address) binary("+", left, right, span), span);
        } else if (term instanceof BinaryContext binary) {
            return binary(binary.op.getText(), operand(binary.term(0)), operand(binary.term(1)), span);
        } else if (Assignments.assigns(term)) {
            return new Assignments(context).value(term);
        } else if (term instanceof PrefixContext prefix) {
            return prefix(prefix, span);
        } else if (term instanceof CallContext call) {
            return shortened(new Calls(context).value(call), span);
        } else if (term instanceof CastContext cast) {
            if (new Types(context).of(cast.typeName()) instanceof Arithmetic type) {
                return Conversions.convert(value(cast.term()), type);
            }
            operand(cast.term());
            throw new NotNumerical("a cast to a type that is not numerical");
        } else if (term instanceof LogicalContext logical) {
            return logical(logical, Word.outerSpan(term));
        } else if (term instanceof ConditionalContext choice) {
            return conditional(choice, Word.outerSpan(term));
        } else if (term instanceof SizeOfTypeContext size) {
            Types types = new Types(context);
            return types.size(types.of(size.typeName()), span);
        }
        throw new NotNumerical(
                term instanceof TextContext
                        ? "a string"
                        : term instanceof MemberContext ? "a member of a struct" : "a value in braces");
    }

    private static Value number(Operand operand) {
        if (operand instanceof Value value) {
            return value;
        }
        throw new NotNumerical("a use of " + ((Address) operand).array().name + " as a pointer");
    }

    private Operand name(NameContext name) {
        Symbol symbol = context.symbols.find(name.getText());
        if (symbol == null) {
            throw context.defined.contains(name.getText())
                    ? new NotNumerical("a pointer to a function")
                    : new Opaques(context).undeclared(name);
        } else if (symbol.constant != null) {
            return symbol.constant;
        }
        Variable variable = symbol.variable();
        if (symbol.type instanceof CType.Indexed array) {
            return new Address(symbol, List.of(), Expr.Constant.of(0), array);
        }
        boolean counts = symbol.type == Arithmetic.UNSIGNED_LONG && context.counters.contains(variable);
        return new Value(variable, counts ? Arithmetic.SIZE : symbol.element());
    }

    private Value literal(String text, Span span) {
        Literals.Whole whole = Literals.integer(text).orElse(null);
        if (whole != null) {
            Arithmetic type = whole.wide()
                    ? (whole.unsigned() ? Arithmetic.UNSIGNED_LONG : Arithmetic.LONG)
                    : (whole.unsigned() ? Arithmetic.UNSIGNED : Arithmetic.INT);
            return new Value(Exprs.constant(type.type(), whole.value()), type);
        } else if (text.endsWith("'")) {
            throw new NotNumerical("a wide character");
        } else if (!Literals.isFloating(text)) {
            throw context.problems.refuse(span, text + " is not a number that C can hold");
        }
        return switch (text.charAt(text.length() - 1)) {
            case 'l', 'L' -> throw new NotNumerical("a long double");
            case 'f', 'F' -> new Value(new Expr.Constant(Type.Scalar.REAL, Float.parseFloat(text)), Arithmetic.FLOAT);
            default -> new Value(Exprs.number(Type.Scalar.DOUBLE, Double.parseDouble(text)), Arithmetic.DOUBLE);
        };
    }

    private Operand binary(String operator, Operand left, Operand right, Span span) {
        if (left instanceof Value a && right instanceof Value b) {
            return shortened(context.operators.binary(operator, a, b, span), span);
        } else if (left instanceof Value && operator.equals("+")) {
            return binary(operator, right, left, span);
        } else if (left instanceof Address address
                && right instanceof Value by
                && Set.of("+", "-").contains(operator)) {
            if (by.type().isFloating()) {
                throw context.problems.refuse(span, "a subscript must be an integer");
            }
            return Places.move(address, operator.equals("+"), Conversions.index(by));
        }
        throw new NotNumerical("a comparison or difference of pointers");
    }

    /** Operations on an unsigned long repeat their operands, so a call or a long one is worked out beforehand. */
    private Value shortened(Value value, Span span) {
        return value.type() == Arithmetic.UNSIGNED_LONG && !Conversions.isRepeatable(value.expr())
                ? context.hold("bits", value, span)
                : value;
    }

    private Operand prefix(PrefixContext prefix, Span span) {
        String operator = prefix.op.getText();
        if (operator.equals("sizeof")) {
            return size(prefix.term(), span);
        }
        Operand operand = operand(prefix.term());
        if (operator.equals("&")) {
            return Places.addressOf(operand, context.symbols);
        } else if (!operator.equals("*")) {
            return context.operators.unary(operator, number(operand), span);
        } else if (operand instanceof Address address) {
            return Places.follow(address, span);
        }
        throw context.problems.refuse(span, "'*' needs a pointer, and this is a number");
    }

    private Value size(TermContext term, Span span) {
        Operand operand = context.prepare(() -> operand(term)).result();
        TermContext bare = Phrases.bare(term);
        boolean designates = bare instanceof NameContext
                || bare instanceof SubscriptContext
                || bare instanceof CastContext
                || (bare instanceof PrefixContext prefix && prefix.op.getText().equals("*"));
        if (operand instanceof Value value && (designates || value.type() != Arithmetic.BOOL)) {
            return new Types(context).size(value.type(), span);
        } else if (operand instanceof Address address && designates) {
            return new Types(context).size(address.type(), span);
        }
        throw new NotNumerical("the size of a pointer or a test");
    }

    private Value logical(LogicalContext logical, Span span) {
        boolean and = logical.op.getText().equals("&&");
        Expr left = Conversions.truth(value(logical.term(0)));
        Context.Prepared<Expr> prepared = context.prepare(() -> Conversions.truth(value(logical.term(1))));
        Expr right = prepared.result();
        if (!prepared.steps().isEmpty()) {
            Variable holds = context.temporary("holds", Arithmetic.BOOL, span);
            context.add(new Step.Assign(holds, left, span));
            context.add(new Step.If(
                    and ? holds : Exprs.not(holds), assigning(prepared.steps(), holds, right, span), List.of(), span));
            return new Value(holds, Arithmetic.BOOL);
        } else if (Exprs.isHarmless(right) && !Steps.invokes(left)) {
            return new Value(and ? Exprs.and(left, right) : Exprs.or(left, right), Arithmetic.BOOL);
        }
        return new Value(
                and ? Exprs.choose(left, right, Exprs.FALSE) : Exprs.choose(left, Exprs.TRUE, right), Arithmetic.BOOL);
    }

    private Value conditional(ConditionalContext choice, Span span) {
        Expr condition = Conversions.truth(value(choice.term(0)));
        Context.Prepared<Value> then = context.prepare(() -> value(choice.expression()));
        Context.Prepared<Value> otherwise = context.prepare(() -> value(choice.term(1)));
        if (then.steps().isEmpty() && otherwise.steps().isEmpty()) {
            return Operators.choose(condition, then.result(), otherwise.result());
        }
        Arithmetic type = then.result().type().common(otherwise.result().type());
        Variable chosen = context.temporary("chosen", type, span);
        context.add(new Step.If(
                condition,
                assigning(
                        then.steps(),
                        chosen,
                        Conversions.convert(then.result(), type).expr(),
                        span),
                assigning(
                        otherwise.steps(),
                        chosen,
                        Conversions.convert(otherwise.result(), type).expr(),
                        span),
                span));
        return new Value(chosen, type);
    }

    private static List<Step> assigning(List<Step> before, Variable target, Expr value, Span span) {
        return Stream.concat(before.stream(), Stream.of(new Step.Assign(target, value, span)))
                .toList();
    }
}
