package ropewalk.sisal.translate;

import static ropewalk.types.Type.Scalar.BOOLEAN;
import static ropewalk.types.Type.Scalar.CHARACTER;
import static ropewalk.types.Type.Scalar.DOUBLE;
import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Predicate;
import org.antlr.v4.runtime.Token;
import ropewalk.if1.Opcode;
import ropewalk.sisal.draft.GraphDraft;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.sisal.syntax.SisalParser.BinaryContext;
import ropewalk.sisal.syntax.SisalParser.ConstantContext;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.sisal.syntax.SisalParser.UnaryContext;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** The prefix and infix operators. */
final class Operators {
    private static final String LEAST_INTEGER_DIGITS = "2147483648";

    private final Scope scope;
    private final Checker checker;
    private final GraphDraft graph;

    Operators(Scope scope) {
        this.scope = scope;
        this.checker = scope.checker();
        this.graph = scope.graph();
    }

    Value unary(UnaryContext expression) {
        Span span = checker.span(expression);
        int operator = expression.operator.getType();
        if (operator == SisalLexer.NOT) {
            return not(scope.value(expression.expression(), BOOLEAN, "the operand of '~'"), span, graph);
        }
        if (operator == SisalLexer.MINUS
                && expression.expression() instanceof ConstantContext digits
                && digits.getText().equals(LEAST_INTEGER_DIGITS)) {
            // Its digits alone are too large.
            return Value.literal("-" + LEAST_INTEGER_DIGITS, INTEGER, span);
        }
        Value operand = scope.value(expression.expression());
        if (!Types.isNumber(operand.type())) {
            throw checker.mismatch(operand, Types.NUMBER, "the operand of '" + expression.operator.getText() + "'");
        }
        return operator == SisalLexer.PLUS ? operand.at(span) : graph.node(Opcode.NEG, operand.type(), span, operand);
    }

    static Value not(Value operand, Span span, GraphDraft graph) {
        return graph.node(Opcode.NOT, BOOLEAN, span, operand);
    }

    /** Walks a chain such as {@code a + b + c} without recursion, so that it may have any length. */
    Value binary(BinaryContext expression) {
        Deque<BinaryContext> chain = new ArrayDeque<>();
        for (ExpressionContext link = expression; link instanceof BinaryContext next; link = next.expression(0)) {
            chain.push(next);
        }
        Optional<Value> sofar =
                Checker.attempt(() -> scope.value(chain.getFirst().expression(0)));
        for (BinaryContext link : chain) {
            Optional<Value> right = Checker.attempt(() -> scope.value(link.expression(1)));
            sofar = right.isEmpty()
                    ? right
                    : sofar.flatMap(left -> Checker.attempt(() -> apply(link, left, right.get())));
        }
        return sofar.orElseThrow(Abandoned::new);
    }

    private Value apply(BinaryContext expression, Value left, Value right) {
        check(expression.operator, left.type(), right.type());
        Span span = checker.span(expression);
        return switch (expression.operator.getType()) {
            case SisalLexer.PLUS, SisalLexer.OR -> graph.node(Opcode.PLUS, left.type(), span, left, right);
            case SisalLexer.TIMES, SisalLexer.AND -> graph.node(Opcode.TIMES, left.type(), span, left, right);
            case SisalLexer.MINUS -> graph.node(Opcode.MINUS, left.type(), span, left, right);
            case SisalLexer.DIVIDE -> graph.node(Opcode.DIV, left.type(), span, left, right);
            case SisalLexer.JOIN -> graph.node(Opcode.A_CATENATE, left.type(), span, left, right);
            case SisalLexer.EQUAL -> graph.node(Opcode.EQUAL, BOOLEAN, span, left, right);
            case SisalLexer.NOT_EQUAL -> graph.node(Opcode.NOT_EQUAL, BOOLEAN, span, left, right);
            case SisalLexer.LESS -> graph.node(Opcode.LESS, BOOLEAN, span, left, right);
            case SisalLexer.LESS_EQUAL -> graph.node(Opcode.LESS_EQUAL, BOOLEAN, span, left, right);
            case SisalLexer.GREATER -> not(graph.node(Opcode.LESS_EQUAL, BOOLEAN, span, left, right), span, graph);
            default -> not(graph.node(Opcode.LESS, BOOLEAN, span, left, right), span, graph);
        };
    }

    private record Domain(Predicate<Type> holds, String text) {}

    private static Domain domain(int operator) {
        return switch (operator) {
            case SisalLexer.AND, SisalLexer.OR -> new Domain(BOOLEAN::equals, "booleans");
            case SisalLexer.JOIN -> new Domain(Types::isSequence, "arrays or streams");
            case SisalLexer.PLUS, SisalLexer.MINUS, SisalLexer.TIMES, SisalLexer.DIVIDE ->
                new Domain(Types::isNumber, "numbers");
            case SisalLexer.EQUAL, SisalLexer.NOT_EQUAL ->
                new Domain(type -> isOrdered(type) || type.equals(BOOLEAN), "numbers, characters or booleans");
            default -> new Domain(Operators::isOrdered, "numbers or characters");
        };
    }

    private static boolean isOrdered(Type type) {
        return Types.isNumber(type) || type.equals(CHARACTER);
    }

    private void check(Token operator, Type left, Type right) {
        Domain domain = domain(operator.getType());
        boolean suits = domain.holds().test(left) && domain.holds().test(right);
        if (suits && equivalent(left, right)) {
            return;
        }
        String message = "'" + operator.getText() + "' needs two " + (suits ? "operands of one type" : domain.text())
                + ", but has " + checker.describe(left) + " and " + checker.describe(right);
        if (suits && Types.isNumber(left) && Types.isNumber(right)) {
            String wider = left.equals(DOUBLE) || right.equals(DOUBLE) ? "double_real" : "real";
            message += "; convert one with " + wider + "(...)";
        } else if (operator.getType() == SisalLexer.JOIN && left.equals(BOOLEAN)) {
            message += "; 'or' is written '|'";
        }
        throw checker.refuse(checker.span(operator, operator), message);
    }
}
