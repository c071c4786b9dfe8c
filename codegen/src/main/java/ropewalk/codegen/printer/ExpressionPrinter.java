package ropewalk.codegen.printer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import ropewalk.codegen.printer.Code.Level;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Prints the expressions of one routine, as far as Java and C spell them alike. */
public abstract class ExpressionPrinter {
    private static final Set<Operation> WIDENING = Set.of(
            Primitive.ADD,
            Primitive.SUBTRACT,
            Primitive.MULTIPLY,
            Primitive.MINIMUM,
            Primitive.MAXIMUM,
            Primitive.EQUAL,
            Primitive.NOT_EQUAL,
            Primitive.LESS,
            Primitive.LESS_EQUAL);

    private final Function<Variable, String> names;

    protected ExpressionPrinter(Function<Variable, String> names) {
        this.names = names;
    }

    protected abstract Code constant(Expr.Constant constant);

    protected abstract Code support(String method, Expr.Apply apply);

    /** A primitive that is not the same operator in both languages, given its operands. */
    protected abstract Code primitive(Primitive primitive, Expr.Apply apply, List<Code> in);

    protected Code library(MathFunction function, Type precision, List<Code> in) {
        return Code.call(function.nameInC(precision), in);
    }

    /** A store, as an expression statement. */
    public abstract String store(Statement.Store store);

    /** An expression whose value is not wanted, as an expression statement. */
    public String effect(Expr effect) {
        return of(effect).text();
    }

    /** A call of the user's function, which only code that stands beside it can make. */
    protected Code invocation(String procedure, Expr.Apply apply) {
        throw new IllegalArgumentException("the call of " + procedure + " has not been lowered");
    }

    protected Code variable(Variable variable) {
        return Code.primary(names.apply(variable));
    }

    protected Code infix(Expr.Apply apply, List<Code> in, String operator, Level level) {
        return Code.infix(in.get(0), operator, in.get(1), level);
    }

    public final Code of(Expr expression) {
        if (expression instanceof Variable variable) {
            return variable(variable);
        } else if (expression instanceof Expr.Constant constant) {
            return constant(constant);
        }
        Expr.Apply apply = (Expr.Apply) expression;
        if (apply.operation() instanceof Operation.Support support) {
            return support(support.method(), apply);
        } else if (apply.operation() instanceof Operation.Invoke invoke) {
            return invocation(invoke.procedure(), apply);
        } else if (apply.operation() instanceof MathFunction function) {
            return library(function, apply.type(), operands(apply));
        }
        return Exprs.is(apply, Primitive.NOT)
                ? negation(apply.operand(0))
                : operator((Primitive) apply.operation(), apply, operands(apply));
    }

    /** An expression that is assigned or passed to a routine, where an int is widened by itself. */
    public final Code converted(Expr expression) {
        return of(narrowed(expression));
    }

    private List<Code> operands(Expr.Apply apply) {
        List<Expr> operands = new ArrayList<>(apply.operands());
        if (WIDENING.contains(apply.operation())) {
            // An int beside a long is widened by itself.
            int narrow = narrowed(operands.get(1)).type() == Type.Scalar.INTEGER ? 1 : 0;
            operands.set(narrow, narrowed(operands.get(narrow)));
        }
        return operands.stream().map(this::of).toList();
    }

    /** The int that a long was made from, if it was. */
    private static Expr narrowed(Expr operand) {
        Expr narrow = operand.type() == Type.Scalar.LONG ? Exprs.cast(operand, Type.Scalar.INTEGER) : operand;
        return Exprs.same(Exprs.cast(narrow, operand.type()), operand) ? narrow : operand;
    }

    /** An order between reals is not turned round, as NaN makes both it and its opposite false. */
    final Code negation(Expr condition) {
        if (condition instanceof Expr.Apply test && test.operation() instanceof Primitive primitive) {
            String opposite = switch (primitive) {
                case EQUAL -> "!=";
                case NOT_EQUAL -> "==";
                case LESS -> Exprs.isFloating(test.operand(0).type()) ? "" : ">=";
                case LESS_EQUAL -> Exprs.isFloating(test.operand(0).type()) ? "" : ">";
                default -> "";
            };
            if (!opposite.isEmpty()) {
                return infix(
                        test, operands(test), opposite, opposite.startsWith(">") ? Level.RELATION : Level.EQUALITY);
            } else if (primitive == Primitive.NOT) {
                return of(test.operand(0));
            }
        }
        return of(condition).prefixed("!");
    }

    private Code operator(Primitive primitive, Expr.Apply apply, List<Code> in) {
        return switch (primitive) {
            case ADD -> infix(apply, in, "+", Level.SUM);
            case SUBTRACT -> infix(apply, in, "-", Level.SUM);
            case MULTIPLY -> infix(apply, in, "*", Level.PRODUCT);
            case EQUAL -> infix(apply, in, "==", Level.EQUALITY);
            case NOT_EQUAL -> infix(apply, in, "!=", Level.EQUALITY);
            case LESS -> infix(apply, in, "<", Level.RELATION);
            case LESS_EQUAL -> infix(apply, in, "<=", Level.RELATION);
            case AND ->
                Exprs.isHarmless(apply.operand(1))
                        ? infix(apply, in, "&&", Level.AND)
                        : infix(apply, in, "&", Level.BIT_AND);
            case OR ->
                Exprs.isHarmless(apply.operand(1))
                        ? infix(apply, in, "||", Level.OR)
                        : infix(apply, in, "|", Level.BIT_OR);
            case CHOOSE -> Code.conditional(in.get(0), in.get(1), in.get(2));
            case BIT_AND -> infix(apply, in, "&", Level.BIT_AND);
            case BIT_OR -> infix(apply, in, "|", Level.BIT_OR);
            case BIT_XOR -> infix(apply, in, "^", Level.BIT_XOR);
            case BIT_NOT -> in.get(0).prefixed("~");
            default -> primitive(primitive, apply, in);
        };
    }

    protected static Code subscript(Code buffer, Code index) {
        return Code.primary(buffer.within(Level.PRIMARY) + "[" + Lines.nested(index.text()) + "]");
    }

    /** A function of the mathematics library, which works in double precision. */
    protected static Code inDouble(String function, Type type, List<Code> in) {
        Code call = Code.call(function, in);
        return type == Type.Scalar.REAL ? call.cast("float") : call;
    }

    protected static Code plusHalf(Code real) {
        return Code.infix(real, "+", Code.primary("0.5"), Level.SUM);
    }

    protected static String lowerCase(Primitive primitive) {
        return primitive.name().toLowerCase(Locale.ROOT);
    }
}
