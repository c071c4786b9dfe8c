package ropewalk.codegen.dropin;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Code.Level;
import ropewalk.codegen.printer.ExpressionPrinter;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Storage;
import ropewalk.procedure.Unit;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Prints expressions among the user's own variables, leaving to C the conversions that it makes by itself. An INTEGER that
 * is widened stays an int in the text, until an operation needs the range.
 */
public class CellExpressions extends ExpressionPrinter {
    private static final List<Type> BY_RANK =
            List.of(Type.Scalar.INTEGER, Type.Scalar.LONG, Type.Scalar.REAL, Type.Scalar.DOUBLE);

    private static final Map<Operation, Code> GROWING = Map.of(
            Primitive.ADD, new Code("+", Level.SUM),
            Primitive.SUBTRACT, new Code("-", Level.SUM),
            Primitive.MULTIPLY, new Code("*", Level.PRODUCT),
            Primitive.SHIFT_LEFT, new Code("<<", Level.SHIFT));

    private final Function<Variable, String> names;
    private final Unit unit;
    private final Map<Variable, Declaration> locals;
    private final Prelude prelude;

    public CellExpressions(
            Function<Variable, String> names, Unit unit, Map<Variable, Declaration> locals, Prelude prelude) {
        super(names);
        this.names = names;
        this.unit = unit;
        this.locals = locals;
        this.prelude = prelude;
    }

    /** A region with 64-bit data tests that a long is as wide. */
    static String typeName(Storage storage) {
        return storage == Storage.INT64 ? "long" : storage.nameInC();
    }

    Optional<Declaration> declarationOf(Variable variable) {
        return Optional.ofNullable(
                locals.getOrDefault(variable, unit.declarations().get(variable)));
    }

    @Override
    protected Code invocation(String procedure, Expr.Apply apply) {
        Code call = call(procedure, apply.operands());
        return apply.type() == Type.Scalar.LONG ? call.cast("long") : call;
    }

    /** Where the callee wants an array, a cell stands for the array that starts there. */
    Code call(String procedure, List<Expr> arguments) {
        List<Variable> parameters =
                unit.procedure(procedure).map(Procedure::parameters).orElse(List.of());
        List<Code> passed = new ArrayList<>();
        for (Expr argument : arguments) {
            Type wanted = passed.size() < parameters.size()
                    ? parameters.get(passed.size()).type()
                    : argument.type();
            if (wanted instanceof Type.Dense array && !(argument.type() instanceof Type.Dense)) {
                Code address = place(argument).prefixed("&");
                passed.add(array.rank() == 1 ? address : address.cast("void *"));
            } else {
                passed.add(of(argument));
            }
        }
        return Code.call(procedure, passed);
    }

    /** A variable or a cell as the target of an assignment. */
    public Code place(Expr place) {
        if (place instanceof Variable variable) {
            return Code.primary(names.apply(variable));
        }
        List<Expr> operands = ((Expr.Apply) place).operands();
        Code cell = place(operands.get(0));
        for (Expr index : operands.subList(1, operands.size())) {
            cell = subscript(cell, of(index));
        }
        return cell;
    }

    /** Whether C may hold a declared LONG in an unsigned type, in which arithmetic would go otherwise. */
    boolean mayBeUnsigned(Expr place) {
        Expr root = Exprs.is(place, Primitive.CELL) ? ((Expr.Apply) place).operand(0) : place;
        return place.type() == Type.Scalar.LONG
                && root instanceof Variable variable
                && declarationOf(variable).isPresent();
    }

    private Code read(Expr place) {
        return mayBeUnsigned(place) ? place(place).cast("long") : place(place);
    }

    @Override
    protected Code variable(Variable variable) {
        return read(variable);
    }

    @Override
    protected Code constant(Expr.Constant constant) {
        Object value = constant.value();
        String text = value.toString();
        if (value instanceof Boolean truth) {
            text = truth ? "1" : "0";
        } else if (value.equals(Integer.MIN_VALUE) || value.equals(Long.MIN_VALUE)) {
            text = "(" + (((Number) value).longValue() + 1) + " - 1)";
        } else if (Exprs.isFloating(constant.type())) {
            text = text.replace("Infinity", "__builtin_inf()").replace("NaN", "__builtin_nan(\"\")");
            text = value instanceof Float ? text.replaceFirst("(?=\\()|$", "f") : text;
        }
        return new Code(text, text.startsWith("-") ? Level.PREFIX : Level.PRIMARY);
    }

    @Override
    protected Code support(String method, Expr.Apply apply) {
        throw new IllegalArgumentException("a region has no support library to call " + method + " on");
    }

    @Override
    public String store(Statement.Store store) {
        return Code.assignment(subscript(of(store.array()), of(store.index())).text(), "=", of(store.value()));
    }

    @Override
    protected Code infix(Expr.Apply apply, List<Code> in, String operator, Level level) {
        if (apply.type() == Type.Scalar.BOOLEAN && (level == Level.BIT_AND || level == Level.BIT_OR)) {
            return infix(apply, in, operator + operator, level == Level.BIT_AND ? Level.AND : Level.OR);
        }
        List<Code> operands = new ArrayList<>(in);
        int needless = promotes(apply.operand(1)) ? 1 : 0;
        if (promotes(apply.operand(needless))) {
            operands.set(needless, of(((Expr.Apply) apply.operand(needless)).operand(0)));
        }
        if (mayWrap(apply)) {
            return unsigned(apply).cast("long");
        } else if (mayOverflow(apply) && apply.operands().stream().noneMatch(CellExpressions::isWide)) {
            int widened = apply.operand(1) instanceof Expr.Constant && level != Level.SHIFT ? 1 : 0;
            operands.set(widened, wide(apply.operand(widened)));
        }
        boolean compares = level == Level.RELATION || level == Level.EQUALITY;
        return compares
                        && (apply.operand(0) instanceof Expr.Constant
                                || apply.operand(0).equals(Workload.GRAIN))
                ? join(operands.get(1), mirrored(operator), operands.get(0), level)
                : join(operands.get(0), operator, operands.get(1), level);
    }

    private static Code join(Code left, String operator, Code right, Level level) {
        return Code.infix(left.clearWithin(level), operator, right.clearWithin(level), level);
    }

    private static String mirrored(String operator) {
        return operator.contains("<") ? operator.replace('<', '>') : operator.replace('>', '<');
    }

    /** Whether it is a conversion to a floating type that C makes beside an operand of that type. */
    private static boolean promotes(Expr operand) {
        return operand instanceof Expr.Apply cast
                && Exprs.is(cast, Primitive.CAST)
                && Exprs.isFloating(cast.type())
                && BY_RANK.indexOf(cast.operand(0).type()) < BY_RANK.indexOf(cast.type());
    }

    private static boolean mayOverflow(Expr.Apply apply) {
        return apply.type() == Type.Scalar.LONG && GROWING.containsKey(apply.operation());
    }

    /** The user's own 64-bit arithmetic, which has a place in the source, may be unsigned and so free to wrap. */
    private static boolean mayWrap(Expr expression) {
        return expression instanceof Expr.Apply apply
                && mayOverflow(apply)
                && !apply.span().equals(Span.NONE);
    }

    private Code unsigned(Expr expression) {
        if (expression instanceof Expr.Apply apply && mayWrap(apply)) {
            Code operator = Objects.requireNonNull(GROWING.get(apply.operation()));
            Code right = mayWrap(apply.operand(1)) ? unsigned(apply.operand(1)) : of(apply.operand(1));
            return join(unsigned(apply.operand(0)), operator.text(), right, operator.level());
        }
        return (mayBeUnsigned(expression) ? place(expression) : of(expression)).cast("unsigned long");
    }

    /** Whether the text of a LONG expression has that type in C. */
    private static boolean isWide(Expr expression) {
        if (expression instanceof Expr.Apply apply && apply.operation() instanceof Primitive primitive) {
            return switch (primitive) {
                case CAST -> Exprs.isFloating(apply.operand(0).type());
                case DIVIDE, REMAINDER, BIT_AND, BIT_OR, BIT_XOR, BIT_NOT, CHOOSE, ABSOLUTE ->
                    apply.operands().stream().anyMatch(part -> part.type() == Type.Scalar.LONG && isWide(part));
                default -> true;
            };
        }
        long value = Exprs.valueOf(expression).orElse(Long.MAX_VALUE);
        return expression.type() == Type.Scalar.LONG && value != (int) value;
    }

    private Code wide(Expr expression) {
        Code code = of(expression);
        if (expression.type() != Type.Scalar.LONG || isWide(expression)) {
            return code;
        }
        return expression instanceof Expr.Constant ? new Code(code.text() + "L", code.level()) : code.cast("long");
    }

    @Override
    protected Code primitive(Primitive primitive, Expr.Apply apply, List<Code> in) {
        return switch (primitive) {
            case CELL -> read(apply);
            case DIVIDE -> infix(apply, in, "/", Level.PRODUCT);
            case REMAINDER -> infix(apply, in, "%", Level.PRODUCT);
            case SHIFT_LEFT -> infix(apply, List.of(wide(apply.operand(0)), in.get(1)), "<<", Level.SHIFT);
            case SHIFT_RIGHT -> join(wide(apply.operand(0)), ">>", in.get(1), Level.SHIFT);
            case NEGATE -> negative(apply.operand(0));
            case FLOOR_DIVIDE -> helped(Helper.FLOOR, apply, in);
            case MINIMUM -> extreme(Helper.MIN, "<", apply, in);
            case MAXIMUM -> extreme(Helper.MAX, ">", apply, in);
            case ABSOLUTE ->
                Code.conditional(
                        join(in.get(0), "<", Code.primary("0"), Level.RELATION),
                        in.get(0).prefixed("-"),
                        in.get(0));
            case CAST -> cast(apply, in.get(0));
            case FREE_BUFFER -> Code.call(prelude.use(Helper.RELEASE), in);
            default -> throw new IllegalArgumentException("a region has no use for " + primitive);
        };
    }

    private Code negative(Expr operand) {
        if (operand instanceof Expr.Apply product
                && Exprs.is(product, Primitive.MULTIPLY)
                && Exprs.valueOf(product.operand(0)).isPresent()) {
            return of(product.with(List.of(Exprs.negate(product.operand(0)), product.operand(1))));
        }
        return wide(operand).prefixed("-");
    }

    private Code helped(Helper helper, Expr.Apply apply, List<Code> in) {
        Code call = Code.call(prelude.use(helper), in);
        return apply.type() == Type.Scalar.LONG ? call : call.cast("int");
    }

    private Code extreme(Helper helper, String wins, Expr.Apply apply, List<Code> in) {
        return apply.type() == Type.Scalar.LONG || (apply.type() == Type.Scalar.INTEGER && Exprs.isHarmless(apply))
                ? helped(helper, apply, in)
                : Code.conditional(join(in.get(0), wins, in.get(1), Level.RELATION), in.get(0), in.get(1));
    }

    private static Code cast(Expr.Apply cast, Code value) {
        Type from = cast.operand(0).type();
        boolean widens = Exprs.isIntegral(cast.type()) && (from == Type.Scalar.BOOLEAN || from == Type.Scalar.INTEGER);
        return widens ? value : value.cast(typeName(Storage.of((Type.Scalar) cast.type())));
    }

    /** A whole assignment, with the operator that the user would have written. */
    String assignment(Expr target, Expr value) {
        Expr stored = value;
        if (Exprs.isFloating(target.type()) && Exprs.is(value, Primitive.CAST)) {
            stored = ((Expr.Apply) value).operand(0);
        }
        String operator = stored instanceof Expr.Apply update && !mayBeUnsigned(target) ? compound(update, target) : "";
        if (operator.isEmpty()) {
            return Code.assignment(place(target).text(), "=", of(stored));
        }
        Expr.Apply update = (Expr.Apply) stored;
        Expr term = update.operand(1);
        boolean bare = promotes(term) && update.type() == target.type();
        return Code.assignment(place(target).text(), operator, of(bare ? ((Expr.Apply) term).operand(0) : term));
    }

    private static String compound(Expr.Apply update, Expr target) {
        if (update.operands().size() != 2 || !(update.operation() instanceof Primitive primitive)) {
            return "";
        }
        Expr first = promotes(update.operand(0)) ? ((Expr.Apply) update.operand(0)).operand(0) : update.operand(0);
        return !Exprs.same(first, target)
                ? ""
                : switch (primitive) {
                    case ADD -> "+=";
                    case SUBTRACT -> "-=";
                    case MULTIPLY -> "*=";
                    case DIVIDE -> "/=";
                    case BIT_AND -> "&=";
                    case BIT_OR -> "|=";
                    case BIT_XOR -> "^=";
                    default -> "";
                };
    }
}
