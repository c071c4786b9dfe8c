package ropewalk.codegen.printer;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import ropewalk.codegen.printer.Code.Level;
import ropewalk.codegen.printer.Members.Helper;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Prints the expressions of one method. */
final class JavaExpressions extends ExpressionPrinter {
    private final Members members;

    JavaExpressions(Members members, Function<Variable, String> names) {
        super(names);
        this.members = members;
    }

    @Override
    protected Code constant(Expr.Constant constant) {
        Code literal = JavaLiterals.of(constant);
        return Exprs.isCounted(constant.type()) ? helper(Helper.BUILD, "string", List.of(literal)) : literal;
    }

    @Override
    protected Code support(String method, Expr.Apply apply) {
        if (apply.equals(Operation.Support.REGIONS)) {
            return Code.primary(members.helper(Helper.REGIONS));
        }
        List<Code> arguments = apply.operands().stream()
                .skip(1)
                .map(operand -> operand instanceof Expr.Constant text ? JavaLiterals.of(text) : of(operand))
                .toList();
        return of(apply.operand(0)).dot(method, arguments);
    }

    @Override
    protected Code library(MathFunction function, Type precision, List<Code> in) {
        String name = function.nameInC(Type.Scalar.DOUBLE);
        return inDouble(
                switch (function) {
                    case FABS -> "Math.abs";
                    case COPYSIGN -> "Math.copySign";
                    case EXP2, LOG2, TRUNC, ROUND, POW, FMOD, FMIN, FMAX -> members.runtimeClass("CMath") + "." + name;
                    default -> "Math." + name;
                },
                precision,
                in);
    }

    @Override
    protected Code primitive(Primitive primitive, Expr.Apply apply, List<Code> in) {
        Type type = apply.type();
        boolean checked = primitive.canFault(apply.operands());
        return switch (primitive) {
            case DIVIDE -> checked ? function("divide", apply, in) : infix(apply, in, "/", Level.PRODUCT);
            case MODULO -> checked ? function("mod", apply, in) : Code.call("Math.floorMod", in);
            case REMAINDER -> checked ? function("remainder", apply, in) : infix(apply, in, "%", Level.PRODUCT);
            case FLOOR_DIVIDE -> Code.call("Math.floorDiv", in);
            case POWER -> Exprs.isFloating(type) ? inDouble("Math.pow", type, in) : function("power", apply, in);
            case NEGATE -> in.get(0).prefixed("-");
            case ABSOLUTE -> Code.call("Math.abs", in);
            case MINIMUM, MAXIMUM -> {
                Code extreme = Code.call(primitive == Primitive.MINIMUM ? "Math.min" : "Math.max", in);
                yield type == Type.Scalar.CHARACTER ? extreme.cast("char") : extreme;
            }
            case CAST ->
                (type == Type.Scalar.CHARACTER
                                ? Code.infix(in.get(0), "&", Code.primary("0xFF"), Level.BIT_AND)
                                : in.get(0))
                        .cast(members.type(type));
            case FLOOR -> Code.call("Math.floor", in).cast("int");
            case ROUND -> Code.call("Math.floor", List.of(plusHalf(in.get(0)))).cast("int");
            case SQRT, SIN, COS, TAN, ASIN, ACOS, ATAN, ATAN2, LOG, LOG10, EXP ->
                inDouble("Math." + lowerCase(primitive), type, in);
            case SHIFT_LEFT -> infix(apply, in, "<<", Level.SHIFT);
            case SHIFT_RIGHT -> infix(apply, in, ">>", Level.SHIFT);

            case ELEMENT ->
                apply.operand(0).type() instanceof Type.Buffer
                        ? subscript(in.get(0), in.get(1))
                        : method("get" + capitalised(members.type(type)), located(apply, in));
            case LOWER_BOUND -> method("low", in);
            case UPPER_BOUND -> method("high", in);
            case SIZE -> method("size", in);
            case BUILD -> in.size() == 1 ? ofKind("empty", type, in) : helper(Helper.BUILD, "of", in);
            case FILL -> helper(Helper.BUILD, "fill", located(apply, in));
            case ALLOCATE -> ofKind("allocate", type, in);
            case REPLACE -> helper(Helper.UPDATE, "replace", located(apply, in));
            case ADD_HIGH -> helper(Helper.UPDATE, "addHigh", in);
            case ADD_LOW -> helper(Helper.UPDATE, "addLow", in);
            case REMOVE_HIGH -> helper(Helper.UPDATE, "removeHigh", located(apply, in));
            case REMOVE_LOW ->
                helper(Helper.UPDATE, type instanceof Type.StreamOf ? "rest" : "removeLow", located(apply, in));
            case ADJUST -> helper(Helper.UPDATE, "adjust", located(apply, in));
            case SET_LOWER -> helper(Helper.UPDATE, "setLow", in);
            case CATENATE -> helper(Helper.UPDATE, "catenate", in);

            case RECORD -> Code.call(members.type(type) + ".record", in);
            case FIELD -> method("field", in).cast(members.type(type));
            case REPLACE_FIELD -> helper(Helper.UPDATE, "replace", in);
            case UNION -> Code.call(members.type(type) + ".union", in);
            case TAG -> method("tag", in);
            case PAYLOAD -> method("payload", in).cast(members.type(type));
            case ERROR -> function("error", apply, in).cast(members.type(type));
            case SAME_LENGTH -> function("requireSameLength", apply, in);
            case RANK -> Code.primary(members.helper(Helper.RANK));

            case COVERS -> method("covers", apply.operand(3).equals(Expr.Constant.of(0)) ? in.subList(0, 3) : in);
            case PEEK -> method("peek", in);
            case BUFFER -> method(members.type(Exprs.elementType(type)) + "s", in);
            case ORIGIN -> method("origin", in);
            case NEW_BUFFER ->
                Code.primary("new " + members.type(Exprs.elementType(type)) + "["
                        + function("bufferLength", apply, in).text() + "]");
            case FREE_BUFFER -> Code.call(members.function("free"), in);
            case FIT -> function("fit", apply, in);
            case LOAD -> subscript(in.get(0), in.get(1));
            case SHIFTED -> helper(Helper.SCRATCH, "shifted", in);
            case COPY -> Code.call("System.arraycopy", in);
            case RETAIN -> method("retain", in);
            case RELEASE -> helper(Helper.HEAP, "release", in);
            case VACATE -> helper(Helper.UPDATE, "vacate", in);
            default -> throw new IllegalArgumentException(primitive + " is an operator");
        };
    }

    @Override
    public String store(Statement.Store store) {
        List<Code> in = List.of(of(store.array()), of(store.index()), of(store.value()));
        if (store.array().type() instanceof Type.Buffer) {
            return Code.assignment(subscript(in.get(0), in.get(1)).text(), "=", in.get(2));
        }
        return (Exprs.isCounted(store.value().type()) ? helper(Helper.HEAP, "set", in) : method("set", in)).text();
    }

    private static Code method(String name, List<Code> in) {
        return in.get(0).dot(name, in.subList(1, in.size()));
    }

    private Code helper(Helper helper, String method, List<Code> in) {
        return Code.call(members.helper(helper) + "." + method, in);
    }

    private Code function(String name, Expr.Apply apply, List<Code> in) {
        return Code.call(members.function(name), located(apply, in));
    }

    private List<Code> located(Expr.Apply apply, List<Code> in) {
        return Stream.concat(in.stream(), Stream.of(Code.primary(members.position(apply.span()))))
                .toList();
    }

    private Code ofKind(String method, Type array, List<Code> in) {
        String kind = Operation.Support.kindOf(Exprs.elementType(array));
        Code first = Code.primary(members.runtimeClass("Kind") + "." + kind);
        return helper(
                Helper.BUILD,
                method,
                Stream.concat(Stream.of(first), in.stream()).toList());
    }

    static String capitalised(String word) {
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }
}
