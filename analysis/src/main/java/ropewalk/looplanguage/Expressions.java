package ropewalk.looplanguage;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.parsing.Typed;
import ropewalk.source.CompileError;
import ropewalk.source.Prose;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Types expressions as C would, with int for symbols and indices, and double for all that is stored. */
final class Expressions extends LoopBaseVisitor<Expr> {
    private static final Map<String, Primitive> GENERIC =
            Map.of("min", Primitive.MINIMUM, "max", Primitive.MAXIMUM, "abs", Primitive.ABSOLUTE);

    private final Names names;

    Expressions(Names names) {
        this.names = names;
    }

    static boolean isFunction(String name) {
        return GENERIC.containsKey(name) || mathFunction(name).isPresent();
    }

    private static Optional<MathFunction> mathFunction(String name) {
        return Arrays.stream(MathFunction.values())
                .filter(function -> function.nameInC(Type.Scalar.DOUBLE).equals(name))
                .findFirst();
    }

    /** A comparison counts as 0 or 1. */
    Expr number(LoopParser.ExpressionContext rule) {
        Expr value = visit(rule);
        return Typed.isNumber(value) ? value : Exprs.choose(value, Expr.Constant.of(1), Expr.Constant.of(0));
    }

    Expr integer(LoopParser.ExpressionContext rule, String role) {
        return Typed.integer(number(rule), role, names.span(rule));
    }

    /** A number is true unless it is zero. */
    Expr condition(LoopParser.ExpressionContext rule) {
        Expr value = visit(rule);
        return Typed.isNumber(value) ? Typed.compare("!=", value, Expr.Constant.of(0), names.span(rule)) : value;
    }

    static Expr arithmetic(char operator, Expr left, Expr right, Span span) {
        Primitive primitive = switch (operator) {
            case '+' -> Primitive.ADD;
            case '-' -> Primitive.SUBTRACT;
            case '*' -> Primitive.MULTIPLY;
            case '/' -> Primitive.DIVIDE;
            default -> Primitive.REMAINDER;
        };
        Expr result = Typed.arithmetic(primitive, span, left, right);
        return primitive == Primitive.REMAINDER ? Typed.integer(result, "an operand of %", span) : result;
    }

    @Override
    public Expr visitNumber(LoopParser.NumberContext rule) {
        String text = rule.getText();
        if (rule.REAL() != null && Double.isFinite(Double.parseDouble(text))) {
            return Exprs.number(Type.Scalar.DOUBLE, Double.parseDouble(text));
        } else if (rule.WHOLE() != null && new BigInteger(text).bitLength() < Integer.SIZE) {
            return Expr.Constant.of(Integer.parseInt(text));
        }
        throw new CompileError(names.span(rule), "this number is too large");
    }

    @Override
    public Expr visitCall(LoopParser.CallContext rule) {
        String name = rule.NAME().getText();
        Span span = names.span(rule);
        if (!isFunction(name)) {
            throw new CompileError(span, "there is no function " + name + "; subscripts go in square brackets");
        }
        List<Expr> arguments = rule.expression().stream().map(this::number).toList();
        int arity = mathFunction(name).map(MathFunction::arity).orElse(name.equals("abs") ? 1 : 2);
        if (arguments.size() != arity) {
            throw new CompileError(span, name + " takes " + Prose.count(arity, "argument"));
        }
        Primitive generic = GENERIC.get(name);
        return generic != null
                ? Typed.apply(generic, Typed.common(arguments, span), arguments, span)
                : Typed.apply(mathFunction(name).orElseThrow(), Type.Scalar.DOUBLE, arguments, span);
    }

    @Override
    public Expr visitPlace(LoopParser.PlaceContext rule) {
        Variable variable = names.find(rule.getStart());
        if (variable.type() instanceof Type.Dense) {
            return Typed.cell(
                    variable, rule.expression().stream().map(this::number).toList(), names.span(rule));
        } else if (!rule.expression().isEmpty()) {
            throw new CompileError(names.span(rule), variable.name() + " is not an array");
        }
        return variable;
    }

    @Override
    public Expr visitGroup(LoopParser.GroupContext rule) {
        return visit(rule.expression());
    }

    @Override
    public Expr visitUnary(LoopParser.UnaryContext rule) {
        return switch (rule.operator.getText()) {
            case "!" -> Exprs.not(condition(rule.expression()));
            case "-" -> Typed.negate(number(rule.expression()), names.span(rule));
            default -> number(rule.expression());
        };
    }

    @Override
    public Expr visitBinary(LoopParser.BinaryContext rule) {
        LoopParser.ExpressionContext left = rule.expression(0);
        LoopParser.ExpressionContext right = rule.expression(1);
        String operator = rule.operator.getText();
        Span span = names.span(rule);
        return switch (operator) {
            case "&&" -> Typed.shortCircuit(Primitive.AND, condition(left), condition(right), span);
            case "||" -> Typed.shortCircuit(Primitive.OR, condition(left), condition(right), span);
            case "+", "-", "*", "/", "%" -> arithmetic(operator.charAt(0), number(left), number(right), span);
            default -> Typed.compare(operator, number(left), number(right), span);
        };
    }

    @Override
    public Expr visitConditional(LoopParser.ConditionalContext rule) {
        Expr condition = condition(rule.expression(0));
        Expr then = number(rule.expression(1));
        Expr otherwise = number(rule.expression(2));
        Type type = Typed.common(List.of(then, otherwise), names.span(rule));
        return Exprs.choose(condition, Typed.convert(then, type), Typed.convert(otherwise, type));
    }
}
