package ropewalk.codegen.c;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Code.Level;
import ropewalk.codegen.printer.ExpressionPrinter;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Prints the expressions of one function. */
final class CExpressions extends ExpressionPrinter {
    private final CUnit unit;
    private final BufferUse buffers;

    CExpressions(CUnit unit, BufferUse buffers, Function<Variable, String> names) {
        super(names);
        this.unit = unit;
        this.buffers = buffers;
    }

    @Override
    protected Code variable(Variable variable) {
        return buffers.isCounter(variable) ? super.variable(variable).cast("int32_t") : super.variable(variable);
    }

    @Override
    protected Code constant(Expr.Constant constant) {
        Code literal = CLiterals.of(constant);
        return Exprs.isCounted(constant.type()) ? Code.call("RW_STRING", List.of(literal)) : literal;
    }

    @Override
    protected Code support(String method, Expr.Apply apply) {
        return CSupportCalls.of(method, apply, this);
    }

    @Override
    public String effect(Expr effect) {
        return (effect instanceof Variable ? of(effect).cast("void") : of(effect)).text();
    }

    @Override
    public String store(Statement.Store store) {
        if (store.array().type() instanceof Type.Buffer) {
            return Code.assignment(load(store.array(), store.index()).text(), "=", of(store.value()));
        }
        List<Code> in = List.of(of(store.array()), of(store.index()), of(store.value()));
        return call("set_" + CTypes.word(store.value().type()), in).text();
    }

    /** It adds the parentheses, and hides the foregone conclusions, that compilers warn about. */
    @Override
    protected Code infix(Expr.Apply apply, List<Code> in, String operator, Level level) {
        Code left = in.get(0).clearWithin(level);
        Code right = Foregone.is(apply) && apply.operand(0) instanceof Expr.Constant
                ? call("int", List.of(in.get(1)))
                : in.get(1);
        return Code.infix(
                Foregone.is(apply) ? call("int", List.of(in.get(0))) : left, operator, right.clearWithin(level), level);
    }

    @Override
    protected Code primitive(Primitive primitive, Expr.Apply apply, List<Code> in) {
        Type type = apply.type();
        boolean checked = primitive.canFault(apply.operands());
        return switch (primitive) {
            case DIVIDE ->
                checked || Exprs.valueOf(apply.operand(1)).orElse(0) == -1
                        ? located("divide" + suffix(type), apply, in)
                        : infix(apply, in, "/", Level.PRODUCT);
            case MODULO -> checked ? located("mod" + suffix(type), apply, in) : call("floor_mod" + suffix(type), in);
            case REMAINDER ->
                checked || Exprs.valueOf(apply.operand(1)).orElse(0) == -1
                        ? located("remainder" + suffix(type), apply, in)
                        : infix(apply, in, "%", Level.PRODUCT);
            case FLOOR_DIVIDE -> call("floor_divide" + suffix(type), in);
            case POWER ->
                Exprs.isFloating(type) ? inDouble("pow", type, in) : located("power" + suffix(type), apply, in);
            case NEGATE -> (Foregone.is(apply) ? call("int", in) : in.get(0)).prefixed("-");
            case ABSOLUTE ->
                Exprs.isFloating(type)
                        ? Code.call(type == Type.Scalar.REAL ? "fabsf" : "fabs", in)
                        : call("abs" + suffix(type), in);
            case ORDINAL -> call("ordinal" + suffix(apply.operand(0).type()), in);
            case FROM_ORDINAL -> call("from_ordinal" + suffix(type), in);
            case MINIMUM -> call("min" + suffix(type), in);
            case MAXIMUM -> call("max" + suffix(type), in);
            case CAST -> cast(apply.operand(0).type(), type, in.get(0));
            case FLOOR -> call("truncate", List.of(Code.call("floor", in)));
            case ROUND -> call("truncate", List.of(Code.call("floor", List.of(plusHalf(in.get(0))))));
            case SQRT, SIN, COS, TAN, ASIN, ACOS, ATAN, ATAN2, LOG, LOG10, EXP ->
                inDouble(lowerCase(primitive), type, in);
            case SHIFT_LEFT, SHIFT_RIGHT -> call(lowerCase(primitive) + suffix(type), in);
            case CATENATE, TAG, PEEK, ORIGIN, RETAIN, RELEASE, SIZE -> call(lowerCase(primitive), in);

            case ELEMENT -> located("get_" + CTypes.word(type), apply, in);
            case LOWER_BOUND -> call("low", in);
            case UPPER_BOUND -> call("high", in);
            case BUILD ->
                in.size() == 1 ? ofKind("empty", type, in) : call("build", List.of(in.get(0), values(apply, in, 1)));
            case ALLOCATE -> ofKind("allocate", type, in);
            case FILL, REPLACE -> located(lowerCase(primitive), apply, lastWrapped(apply, in));
            case ADD_HIGH, ADD_LOW, REPLACE_FIELD, UNION -> call(lowerCase(primitive), lastWrapped(apply, in));
            case REMOVE_HIGH, ADJUST -> located(lowerCase(primitive), apply, in);
            case REMOVE_LOW -> located(type instanceof Type.StreamOf ? "rest" : "remove_low", apply, in);
            case SET_LOWER -> call("set_low", in);
            case RECORD -> call("record", List.of(values(apply, in, 0)));
            case FIELD, PAYLOAD -> CTypes.unwrap(type, call(lowerCase(primitive), in));
            case ERROR -> CTypes.unwrap(type, located("error", apply, in));
            case SAME_LENGTH -> located("require_same_length", apply, in);

            case COVERS ->
                apply.operand(3).equals(Expr.Constant.of(0))
                        ? call("covers", in.subList(0, 3))
                        : call("covers_shifted", in);
            case BUFFER -> Code.primary(in.get(0).within(Level.PRIMARY) + "->data");
            case NEW_BUFFER ->
                call(
                        "new_dense",
                        List.of(in.get(0), Code.primary("sizeof(" + CTypes.of(Exprs.elementType(type)) + ")")));
            case FREE_BUFFER -> call("free_dense", in);
            case FIT -> located("fit", apply, in);
            case LOAD -> load(apply.operand(0), apply.operand(1));
            case COPY ->
                call(
                        "copy",
                        List.of(arrayOf(apply.operand(0)), in.get(1), arrayOf(apply.operand(2)), in.get(3), in.get(4)));
            case VACATE -> call(apply.operand(0).type() instanceof Type.RecordOf ? "vacate_field" : "vacate", in);
            default -> throw new IllegalArgumentException("C has no use for " + primitive);
        };
    }

    private static Code cast(Type from, Type to, Code value) {
        boolean truncates = Exprs.isFloating(from) && !Exprs.isFloating(to) && to != Type.Scalar.LONG;
        Code whole = truncates ? call("truncate", List.of(value)) : value;
        return truncates && to == Type.Scalar.INTEGER ? whole : whole.cast(CTypes.of(to));
    }

    private Code load(Expr buffer, Expr index) {
        return subscript(of(buffer), buffers.isWide(index) ? wide(index) : of(index));
    }

    /** A subscript whose first term, the loop's counter, keeps its 64 bits. */
    private Code wide(Expr subscript) {
        return subscript instanceof Expr.Apply sum
                ? Code.infix(
                        wide(sum.operand(0)), Exprs.is(sum, Primitive.ADD) ? "+" : "-", of(sum.operand(1)), Level.SUM)
                : super.variable((Variable) subscript);
    }

    private Code arrayOf(Expr buffer) {
        return of(((Expr.Apply) buffer).operand(0));
    }

    private static String suffix(Type type) {
        return type == Type.Scalar.LONG || Exprs.isFloating(type) ? "_" + CTypes.word(type) : "";
    }

    private static Code call(String function, List<Code> in) {
        return Code.call("rw_" + function, in);
    }

    private Code located(String function, Expr.Apply apply, List<Code> in) {
        return call(
                function,
                Stream.concat(in.stream(), Stream.of(unit.position(apply.span())))
                        .toList());
    }

    private static Code ofKind(String function, Type array, List<Code> in) {
        Code kind = Code.primary(CTypes.kind(Exprs.elementType(array)));
        return call(function, Stream.concat(Stream.of(kind), in.stream()).toList());
    }

    private static List<Code> wrapped(Expr.Apply apply, List<Code> in, int from) {
        return IntStream.range(0, in.size())
                .mapToObj(
                        k -> k < from ? in.get(k) : CTypes.wrap(apply.operand(k).type(), in.get(k)))
                .toList();
    }

    private static List<Code> lastWrapped(Expr.Apply apply, List<Code> in) {
        return wrapped(apply, in, in.size() - 1);
    }

    private static Code values(Expr.Apply apply, List<Code> in, int from) {
        return Code.call("RW_VALUES", wrapped(apply, in, from).subList(from, in.size()));
    }
}
