package ropewalk.procedure;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;

/** Writes expressions and loops for messages, in the manner of the file's language. */
public final class Wording {
    private record Infix(String c, String fortran, int precedence) {}

    private static final int TIGHTEST = 9;
    private static final Map<Operation, Infix> INFIXES = Map.ofEntries(
            Map.entry(Primitive.OR, new Infix(" || ", " .or. ", 1)),
            Map.entry(Primitive.AND, new Infix(" && ", " .and. ", 2)),
            Map.entry(Primitive.EQUAL, new Infix(" == ", " == ", 3)),
            Map.entry(Primitive.NOT_EQUAL, new Infix(" != ", " /= ", 3)),
            Map.entry(Primitive.LESS, new Infix(" < ", " < ", 4)),
            Map.entry(Primitive.LESS_EQUAL, new Infix(" <= ", " <= ", 4)),
            Map.entry(Primitive.ADD, new Infix("+", "+", 5)),
            Map.entry(Primitive.SUBTRACT, new Infix("-", "-", 5)),
            Map.entry(Primitive.MULTIPLY, new Infix("*", "*", 6)),
            Map.entry(Primitive.DIVIDE, new Infix("/", "/", 6)));

    private final boolean fortran;

    private Wording(Unit unit) {
        fortran = unit.source().language().isFortran();
    }

    public static String of(Expr expression, Unit unit) {
        return new Wording(unit).text(expression, 0);
    }

    /** Such as "the loop over j". */
    public static String loop(Step loop) {
        return loop instanceof Step.Count count
                ? "the loop over " + count.counter().name()
                : "the while loop";
    }

    private String text(Expr expression, int needed) {
        if (!(expression instanceof Expr.Apply apply)) {
            return expression instanceof Expr.Constant constant
                    ? constant.value().toString()
                    : expression.toString();
        }
        Operation operation = apply.operation();
        Infix infix = INFIXES.get(operation);
        if (infix != null) {
            return infix(apply, fortran ? infix.fortran() : infix.c(), infix.precedence(), needed);
        } else if (operation == Primitive.REMAINDER && !fortran) {
            return infix(apply, "%", 6, needed);
        } else if (operation == Primitive.CAST) {
            return text(apply.operand(0), needed);
        } else if (operation == Primitive.NEGATE || operation == Primitive.NOT) {
            String sign = operation == Primitive.NEGATE ? "-" : fortran ? ".not. " : "!";
            return bracketed(sign + text(apply.operand(0), TIGHTEST), needed > 5);
        } else if (operation == Primitive.CHOOSE) {
            return choice(apply, needed);
        } else if (operation == Primitive.CELL) {
            List<Expr> subscripts = Cells.subscriptsOf(apply);
            return apply.operand(0) + (fortran ? list(subscripts, "(", ",", ")") : list(subscripts, "[", "][", "]"));
        }
        return name(operation) + list(apply.operands(), "(", ",", ")");
    }

    private String choice(Expr.Apply choice, int needed) {
        if (choice.operand(2).equals(Exprs.FALSE)) {
            return text(Expr.Apply.of(Primitive.AND, choice.type(), choice.operand(0), choice.operand(1)), needed);
        } else if (choice.operand(1).equals(Exprs.TRUE)) {
            return text(Expr.Apply.of(Primitive.OR, choice.type(), choice.operand(0), choice.operand(2)), needed);
        }
        return bracketed(
                text(choice.operand(0), 1) + " ? " + text(choice.operand(1), 1) + " : " + text(choice.operand(2), 0),
                needed > 0);
    }

    private static String name(Operation operation) {
        if (operation instanceof Operation.Invoke invoke) {
            return invoke.procedure();
        }
        return Map.<Operation, String>of(
                        Primitive.MINIMUM,
                        "min",
                        Primitive.MAXIMUM,
                        "max",
                        Primitive.ABSOLUTE,
                        "abs",
                        Primitive.REMAINDER,
                        "mod")
                .getOrDefault(operation, operation.toString().toLowerCase(Locale.ROOT));
    }

    private String infix(Expr.Apply apply, String sign, int precedence, int needed) {
        return bracketed(
                text(apply.operand(0), precedence) + sign + text(apply.operand(1), precedence + 1),
                precedence < needed);
    }

    private String list(List<Expr> items, String open, String between, String close) {
        return items.stream().map(item -> text(item, 0)).collect(Collectors.joining(between, open, close));
    }

    private static String bracketed(String text, boolean needed) {
        return needed ? "(" + text + ")" : text;
    }
}
