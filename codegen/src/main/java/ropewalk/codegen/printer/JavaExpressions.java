package ropewalk.codegen.printer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.codegen.printer.Code.Level;
import ropewalk.codegen.printer.Members.Helper;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Prints the expressions of one method. */
final class JavaExpressions {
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

    private final Members members;
    private final Map<Variable, String> names;

    JavaExpressions(Members members, Map<Variable, String> names) {
        this.members = members;
        this.names = names;
    }

    Code of(Expr expression) {
        if (expression instanceof Variable variable) {
            String name = names.get(variable);
            if (name == null) {
                throw new IllegalArgumentException(variable + " is used before it is introduced");
            }
            return Code.primary(name);
        } else if (expression instanceof Expr.Constant constant) {
            Code literal = JavaLiterals.of(constant);
            return Exprs.isCounted(constant.type()) ? helper(Helper.BUILD, "string", List.of(literal)) : literal;
        }
        Expr.Apply apply = (Expr.Apply) expression;
        if (apply.operation() instanceof Operation.Support support) {
            List<Code> arguments = apply.operands().stream()
                    .skip(1)
                    .map(operand -> operand instanceof Expr.Constant text ? JavaLiterals.of(text) : of(operand))
                    .toList();
            return of(apply.operand(0)).dot(support.method(), arguments);
        }
        return Exprs.is(apply, Primitive.NOT) ? negation(apply.operand(0)) : primitive(apply, operands(apply));
    }

    /** An expression that is assigned or passed to a routine, where Java widens an int by itself. */
    Code converted(Expr expression) {
        return of(narrowed(expression));
    }

    private List<Code> operands(Expr.Apply apply) {
        List<Expr> operands = new ArrayList<>(apply.operands());
        if (WIDENING.contains(apply.operation())) {
            // Java widens an int beside a long by itself.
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
    Code negation(Expr condition) {
        if (condition instanceof Expr.Apply test && test.operation() instanceof Primitive primitive) {
            String opposite = switch (primitive) {
                case EQUAL -> "!=";
                case NOT_EQUAL -> "==";
                case LESS -> Exprs.isFloating(test.operand(0).type()) ? "" : ">=";
                case LESS_EQUAL -> Exprs.isFloating(test.operand(0).type()) ? "" : ">";
                default -> "";
            };
            if (!opposite.isEmpty()) {
                return infix(operands(test), opposite, opposite.startsWith(">") ? Level.RELATION : Level.EQUALITY);
            } else if (primitive == Primitive.NOT) {
                return of(test.operand(0));
            }
        }
        return of(condition).prefixed("!");
    }

    private Code primitive(Expr.Apply apply, List<Code> in) {
        Primitive primitive = (Primitive) apply.operation();
        Type type = apply.type();
        boolean checked = primitive.canFault(apply.operands());
        return switch (primitive) {
            case ADD -> infix(in, "+", Level.SUM);
            case SUBTRACT -> infix(in, "-", Level.SUM);
            case MULTIPLY -> infix(in, "*", Level.PRODUCT);
            case DIVIDE -> checked ? function("divide", apply, in) : infix(in, "/", Level.PRODUCT);
            case MODULO -> checked ? function("mod", apply, in) : Code.call("Math.floorMod", in);
            case FLOOR_DIVIDE -> Code.call("Math.floorDiv", in);
            case POWER -> Exprs.isFloating(type) ? inDouble("pow", type, in) : function("power", apply, in);
            case NEGATE -> in.get(0).prefixed("-");
            case ABSOLUTE -> Code.call("Math.abs", in);
            case MINIMUM, MAXIMUM -> {
                Code extreme = Code.call(primitive == Primitive.MINIMUM ? "Math.min" : "Math.max", in);
                yield type == Type.Scalar.CHARACTER ? extreme.cast("char") : extreme;
            }
            case EQUAL -> infix(in, "==", Level.EQUALITY);
            case NOT_EQUAL -> infix(in, "!=", Level.EQUALITY);
            case LESS -> infix(in, "<", Level.RELATION);
            case LESS_EQUAL -> infix(in, "<=", Level.RELATION);
            case NOT -> in.get(0).prefixed("!");
            case AND -> Exprs.isHarmless(apply.operand(1)) ? infix(in, "&&", Level.AND) : infix(in, "&", Level.BIT_AND);
            case OR -> Exprs.isHarmless(apply.operand(1)) ? infix(in, "||", Level.OR) : infix(in, "|", Level.BIT_OR);
            case CHOOSE -> Code.conditional(in.get(0), in.get(1), in.get(2));
            case CAST ->
                (type == Type.Scalar.CHARACTER
                                ? Code.infix(in.get(0), "&", Code.primary("0xFF"), Level.BIT_AND)
                                : in.get(0))
                        .cast(members.type(type));
            case FLOOR -> Code.call("Math.floor", in).cast("int");
            case ROUND ->
                Code.call("Math.floor", List.of(Code.infix(in.get(0), "+", Code.primary("0.5"), Level.SUM)))
                        .cast("int");
            case SQRT, SIN, COS, TAN, ASIN, ACOS, ATAN, ATAN2, LOG, LOG10, EXP ->
                inDouble(primitive.name().toLowerCase(Locale.ROOT), type, in);
            case BIT_AND -> infix(in, "&", Level.BIT_AND);
            case BIT_OR -> infix(in, "|", Level.BIT_OR);
            case BIT_XOR -> infix(in, "^", Level.BIT_XOR);
            case BIT_NOT -> in.get(0).prefixed("~");
            case SHIFT_LEFT -> infix(in, "<<", Level.SHIFT);
            case SHIFT_RIGHT -> infix(in, ">>", Level.SHIFT);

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
            case LOAD -> subscript(in.get(0), in.get(1));
            case SHIFTED -> helper(Helper.SCRATCH, "shifted", in);
            case COPY -> Code.call("System.arraycopy", in);
            case RETAIN -> method("retain", in);
            case RELEASE -> helper(Helper.HEAP, "release", in);
            case VACATE -> helper(Helper.UPDATE, "vacate", in);
        };
    }

    /** A store, as an expression statement. */
    String store(Statement.Store store) {
        List<Code> in = List.of(of(store.array()), of(store.index()), of(store.value()));
        if (store.array().type() instanceof Type.Buffer) {
            return Code.assignment(subscript(in.get(0), in.get(1)).text(), "=", in.get(2));
        }
        return (Exprs.isCounted(store.value().type()) ? helper(Helper.HEAP, "set", in) : method("set", in)).text();
    }

    private static Code subscript(Code buffer, Code index) {
        return Code.primary(buffer.within(Level.PRIMARY) + "[" + Lines.nested(index.text()) + "]");
    }

    private static Code infix(List<Code> in, String operator, Level level) {
        return Code.infix(in.get(0), operator, in.get(1), level);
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

    private static Code inDouble(String name, Type type, List<Code> in) {
        Code call = Code.call("Math." + name, in);
        return type == Type.Scalar.REAL ? call.cast("float") : call;
    }

    private List<Code> located(Expr.Apply apply, List<Code> in) {
        return Stream.concat(in.stream(), Stream.of(Code.primary(members.position(apply.span()))))
                .toList();
    }

    private Code ofKind(String method, Type array, List<Code> in) {
        Type element = Exprs.elementType(array);
        String kind = element == Type.Scalar.NULL
                ? "BOOLEAN"
                : element instanceof Type.Scalar scalar ? scalar.name() : "COUNTED";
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
