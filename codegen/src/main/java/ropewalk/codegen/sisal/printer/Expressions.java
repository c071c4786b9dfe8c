package ropewalk.codegen.sisal.printer;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.if1.Library;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/** Prints expressions with no more parentheses than they need. A support operation is a call of the function so named. */
public final class Expressions {
    /** From the loosest to the tightest. */
    private enum Level {
        OR,
        AND,
        NOT,
        RELATION,
        CATENATION,
        SUM,
        PRODUCT,
        SIGNED,
        PRIMARY
    }

    private record Code(String text, Level level) {
        String atLeast(Level wanted) {
            return level.compareTo(wanted) < 0 ? "(" + text + ")" : text;
        }

        String above(Level other) {
            return level == other ? "(" + text + ")" : atLeast(other);
        }
    }

    private final SisalFile file;
    private final Function<Variable, String> names;
    private final Span function;

    /** {@code function} is where an expression with no position of its own is refused. */
    public Expressions(SisalFile file, Function<Variable, String> names, Span function) {
        this.file = file;
        this.names = names;
        this.function = function;
    }

    public String of(Expr expression) {
        return code(expression).text();
    }

    public String of(List<? extends Expr> expressions) {
        return expressions.stream().map(this::of).collect(Collectors.joining(", "));
    }

    private Code code(Expr expression) {
        if (expression instanceof Expr.Apply apply) {
            if (apply.operation() instanceof Primitive primitive) {
                return primitive(primitive, apply);
            } else if (apply.operation() instanceof Operation.Support support) {
                return call(support.method(), apply);
            }
            throw SisalFile.cannotExpress(where(apply), "a call of a C function");
        }
        String text = expression instanceof Variable variable
                ? names.apply(variable)
                : Literals.of((Expr.Constant) expression);
        return new Code(text, text.startsWith("-") ? Level.SIGNED : Level.PRIMARY);
    }

    private Code primitive(Primitive primitive, Expr.Apply apply) {
        List<Expr> in = apply.operands();
        return switch (primitive) {
            case ADD -> infix(apply, "+", Level.SUM);
            case SUBTRACT -> infix(apply, "-", Level.SUM);
            case MULTIPLY -> infix(apply, "*", Level.PRODUCT);
            case DIVIDE -> infix(apply, "/", Level.PRODUCT);
            case CATENATE -> infix(apply, "||", Level.CATENATION);
            case EQUAL -> infix(apply, "=", Level.RELATION);
            case NOT_EQUAL -> infix(apply, "~=", Level.RELATION);
            case LESS -> infix(apply, "<", Level.RELATION);
            case LESS_EQUAL -> infix(apply, "<=", Level.RELATION);
            case AND -> infix(apply, "&", Level.AND);
            case OR -> infix(apply, "|", Level.OR);
            case NOT -> negation(in.get(0));
            case NEGATE -> new Code("-" + primary(in.get(0)), Level.SIGNED);
            case CHOOSE -> primary(Text.choice(of(in.get(0)), of(in.get(1)), of(in.get(2))));
            case MODULO -> call("mod", apply);
            case FLOOR_DIVIDE -> call(file.floorDivision(), apply);
            case POWER -> call("exp", apply);
            case ABSOLUTE -> call("abs", apply);
            case MINIMUM -> call("min", apply);
            case MAXIMUM -> call("max", apply);
            case FLOOR -> call("floor", apply);
            case ROUND -> call("integer", apply);
            case CAST ->
                call(
                        apply.type() == Type.Scalar.INTEGER
                                        && Exprs.isFloating(in.get(0).type())
                                ? "trunc"
                                : TypeText.of(apply.type()),
                        apply);
            case SQRT, SIN, COS, TAN, ASIN, ACOS, ATAN, ATAN2, LOG, LOG10 ->
                library(Library.valueOf(primitive.name()), apply);
            case EXP -> library(Library.ETOTHE, apply);
            case BIT_AND -> library(Library.AND, apply);
            case BIT_OR -> library(Library.OR, apply);
            case BIT_XOR -> library(Library.XOR, apply);
            case BIT_NOT -> library(Library.NOT, apply);
            case SHIFT_LEFT -> library(Library.SHIFTL, apply);
            case SHIFT_RIGHT -> library(Library.SHIFTR, apply);
            case ELEMENT -> primary(subscripted(apply) + "]");
            case LOWER_BOUND -> call("array_liml", apply);
            case UPPER_BOUND -> call("array_limh", apply);
            case SIZE -> call("array_size", apply);
            case BUILD -> built(apply);
            case FILL -> call("array_fill", apply);
            case REPLACE -> primary(primary(in.get(0)) + "[" + of(in.get(1)) + ": " + of(in.get(2)) + "]");
            case ADD_HIGH -> call("array_addh", apply);
            case ADD_LOW -> call("array_addl", apply);
            case REMOVE_HIGH -> call("array_remh", apply);
            case REMOVE_LOW -> call("array_reml", apply);
            case ADJUST -> call("array_adjust", apply);
            case SET_LOWER -> call("array_setl", apply);
            case RECORD -> record(apply);
            case FIELD -> primary(primary(in.get(0)) + "." + field(apply));
            case REPLACE_FIELD ->
                primary("(" + primary(in.get(0)) + " replace [" + field(apply) + ": " + of(in.get(2)) + "])");
            case ERROR -> primary("error[" + file.types().of(apply.type(), where(apply)) + "]");
            case SAME_LENGTH -> call(file.lengthCheck(), apply);
            case UNION, TAG, PAYLOAD -> throw SisalFile.cannotExpress(where(apply), "a union");
            default -> throw SisalFile.cannotExpress(where(apply), "a right or tree reduction in a 'for initial'");
        };
    }

    private Span where(Expr.Apply apply) {
        return apply.span().equals(Span.NONE) ? function : apply.span();
    }

    private static Code primary(String text) {
        return new Code(text, Level.PRIMARY);
    }

    private String primary(Expr expression) {
        return code(expression).atLeast(Level.PRIMARY);
    }

    private Code call(String name, Expr.Apply apply) {
        file.types().check(apply.type(), where(apply));
        return primary(name + "(" + of(apply.operands()) + ")");
    }

    private Code infix(Expr.Apply apply, String sign, Level level) {
        Code left = code(apply.operand(0));
        Code right = code(apply.operand(1));
        return new Code(
                (level == Level.RELATION ? left.above(level) : left.atLeast(level)) + " " + sign + " "
                        + right.above(right.text().startsWith("-") ? Level.SIGNED : level),
                level);
    }

    /** The front end reads {@code a > b} as {@code ~(a <= b)}, so the two agree even on NaN. */
    private Code negation(Expr operand) {
        if (operand instanceof Expr.Apply test
                && (Exprs.is(test, Primitive.LESS) || Exprs.is(test, Primitive.LESS_EQUAL))) {
            return infix(test, Exprs.is(test, Primitive.LESS) ? ">=" : ">", Level.RELATION);
        }
        return new Code("~" + primary(operand), Level.NOT);
    }

    /** {@code a[i, j}, without the closing bracket. */
    private String subscripted(Expr.Apply element) {
        Expr array = element.operand(0);
        String start = array instanceof Expr.Apply row && Exprs.is(row, Primitive.ELEMENT)
                ? subscripted(row) + ", "
                : primary(array) + "[";
        return start + of(element.operand(1));
    }

    private Code built(Expr.Apply apply) {
        file.types().check(apply.type(), where(apply));
        String low = of(apply.operand(0));
        List<Expr> elements = apply.operands().subList(1, apply.operands().size());
        if (!elements.isEmpty()) {
            return primary("array[" + low + ": " + of(elements) + "]");
        }
        String empty = "array " + file.types().named(apply.type(), where(apply)) + " []";
        return primary(low.equals("1") ? empty : "array_setl(" + empty + ", " + low + ")");
    }

    private Code record(Expr.Apply apply) {
        List<Type.Field> fields = ((Type.RecordOf) apply.type()).fields();
        return primary(IntStream.range(0, fields.size())
                .mapToObj(k -> fields.get(k).name() + ": " + of(apply.operand(k)))
                .collect(Collectors.joining(
                        "; ", "record " + file.types().named(apply.type(), where(apply)) + " [", "]")));
    }

    private static String field(Expr.Apply apply) {
        int number = (int) Exprs.valueOf(apply.operand(1)).orElseThrow();
        return ((Type.RecordOf) apply.operand(0).type()).fields().get(number).name();
    }

    /** A file declares each function in one precision. The other converts, which gives the same digits. */
    private Code library(Library called, Expr.Apply apply) {
        Type declared = file.declare(called, apply.type());
        if (declared.equals(apply.type())) {
            return call(called.title(), apply);
        }
        List<Expr> widened = apply.operands().stream()
                .map(operand -> Exprs.cast(operand, declared))
                .toList();
        return primary("real(" + called.title() + "(" + of(widened) + "))");
    }
}
