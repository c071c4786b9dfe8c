package ropewalk.codegen.fortran;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;

/** Writes variables, bounds and conditions on integers as Fortran, in the names of one procedure. */
record Spelling(Map<Variable, String> names) {
    private static final List<List<Primitive>> LOOSEST_FIRST = List.of(
            List.of(Primitive.OR),
            List.of(Primitive.AND),
            List.of(Primitive.EQUAL, Primitive.NOT_EQUAL, Primitive.LESS, Primitive.LESS_EQUAL),
            List.of(Primitive.ADD, Primitive.SUBTRACT),
            List.of(Primitive.MULTIPLY, Primitive.DIVIDE));
    private static final int SIGNED = 3;

    String name(Variable variable) throws Unwritable {
        String name = names.get(variable);
        if (name == null) {
            throw new Unwritable("it depends on " + variable.name() + ", which has no name here");
        }
        return name;
    }

    /** The name of an intrinsic function, unless a variable hides it. */
    String intrinsic(String name) throws Unwritable {
        if (names.containsValue(name)) {
            throw new Unwritable("it needs the function " + name + ", which a variable hides");
        }
        return name;
    }

    String of(Expr expression) throws Unwritable {
        return of(expression, 0);
    }

    private String of(Expr expression, int context) throws Unwritable {
        if (expression instanceof Variable variable) {
            return name(variable);
        } else if (Exprs.valueOf(expression).isPresent()) {
            long value = Exprs.valueOf(expression).getAsLong();
            return enclosed(Long.toString(value), value < 0 && context > SIGNED);
        } else if (expression instanceof Expr.Apply apply && apply.operation() instanceof Primitive primitive) {
            return switch (primitive) {
                case NEGATE -> enclosed("-" + of(apply.operand(0), SIGNED + 1), context > SIGNED);
                case NOT -> "(.not. " + of(apply.operand(0), 2) + ")";
                case MINIMUM -> call("min", apply);
                case MAXIMUM -> call("max", apply);
                case CAST -> widened(apply, context);
                case FLOOR_DIVIDE -> floor(apply);
                default -> infix(apply, context);
            };
        }
        throw tooIntricate();
    }

    private String widened(Expr.Apply cast, int context) throws Unwritable {
        if (!Exprs.isIntegral(cast.type()) || !Exprs.isIntegral(cast.operand(0).type())) {
            throw tooIntricate();
        }
        return of(cast.operand(0), context);
    }

    private String call(String function, Expr.Apply apply) throws Unwritable {
        List<String> arguments = new ArrayList<>();
        for (Expr operand : apply.operands()) {
            arguments.add(of(operand));
        }
        return intrinsic(function) + "(" + String.join(", ", arguments) + ")";
    }

    /** Fortran's division truncates, so what is divided is first made a multiple. */
    private String floor(Expr.Apply quotient) throws Unwritable {
        return "((" + of(quotient.operand(0)) + " - " + call("modulo", quotient) + ") / " + of(quotient.operand(1))
                + ")";
    }

    private String infix(Expr.Apply apply, int context) throws Unwritable {
        Primitive primitive = (Primitive) apply.operation();
        String operator = switch (primitive) {
            case OR -> ".or.";
            case AND -> ".and.";
            case EQUAL -> ".eq.";
            case NOT_EQUAL -> ".ne.";
            case LESS -> ".lt.";
            case LESS_EQUAL -> ".le.";
            case ADD -> "+";
            case SUBTRACT -> "-";
            case MULTIPLY -> "*";
            case DIVIDE -> "/";
            default -> throw tooIntricate();
        };
        int level = 0;
        while (!LOOSEST_FIRST.get(level).contains(primitive)) {
            level++;
        }
        return enclosed(
                of(apply.operand(0), level) + " " + operator + " " + of(apply.operand(1), level + 1), context > level);
    }

    private static String enclosed(String text, boolean needed) {
        return needed ? "(" + text + ")" : text;
    }

    static Unwritable tooIntricate() {
        return new Unwritable("its bounds or conditions are too intricate to write out");
    }
}
