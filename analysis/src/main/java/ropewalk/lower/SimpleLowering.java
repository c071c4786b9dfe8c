package ropewalk.lower;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import ropewalk.if1.Library;
import ropewalk.if1.MessageGlobal;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.if1.Operand;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.source.CompileError;
import ropewalk.types.Type;
import ropewalk.types.Type.Scalar;

/** Lowers one simple node. */
final class SimpleLowering {
    private final GraphLowering graph;
    private final Node.Simple node;

    SimpleLowering(GraphLowering graph, Node.Simple node) {
        this.graph = graph;
        this.node = node;
    }

    void lower() {
        switch (node.opcode()) {
            case CALL -> call();
            case NO_OP -> graph.inputs(node).forEach((port, value) -> graph.bind(node, port, value));
            case R_ELEMENTS -> fields();
            case IS_ERROR -> {
                // There are no error values: computing the operand has already faulted if it was one.
                graph.value(node.input(2), node.span());
                graph.bind(node, 1, Exprs.FALSE);
            }
            case A_BUILD, R_BUILD -> build();
            default ->
                graph.define(node, 1, expression(List.copyOf(graph.inputs(node).values())));
        }
    }

    private Expr expression(List<Expr> in) {
        Expr first = in.get(0);
        Type type = first.type();
        boolean logical = type == Scalar.BOOLEAN;
        return switch (node.opcode()) {
            case PLUS -> apply(logical ? Primitive.OR : Primitive.ADD, type, in);
            case TIMES -> apply(logical ? Primitive.AND : Primitive.MULTIPLY, type, in);
            case MINUS -> apply(Primitive.SUBTRACT, type, in);
            case DIV -> apply(Primitive.DIVIDE, type, in);
            case MOD -> apply(Primitive.MODULO, type, in);
            case EXP -> apply(Primitive.POWER, type, in);
            case ABS -> apply(Primitive.ABSOLUTE, type, in);
            case MAX -> apply(logical ? Primitive.OR : Primitive.MAXIMUM, type, in);
            case MIN -> apply(logical ? Primitive.AND : Primitive.MINIMUM, type, in);
            case NEG -> Exprs.valueOf(first).isPresent() ? Exprs.negate(first) : apply(Primitive.NEGATE, type, in);
            case NOT -> apply(Primitive.NOT, type, in);
            case EQUAL -> apply(Primitive.EQUAL, Scalar.BOOLEAN, in);
            case NOT_EQUAL -> apply(Primitive.NOT_EQUAL, Scalar.BOOLEAN, in);
            case LESS -> logical ? Exprs.and(Exprs.not(first), in.get(1)) : apply(Primitive.LESS, Scalar.BOOLEAN, in);
            case LESS_EQUAL ->
                logical ? Exprs.or(Exprs.not(first), in.get(1)) : apply(Primitive.LESS_EQUAL, Scalar.BOOLEAN, in);
            case BOOL -> apply(Primitive.NOT_EQUAL, Scalar.BOOLEAN, List.of(first, Expr.Constant.of(0)));
            case CHAR -> Exprs.cast(first, Scalar.CHARACTER);
            case SINGLE -> Exprs.cast(first, Scalar.REAL);
            case DOUBLE -> Exprs.cast(first, Scalar.DOUBLE);
            case TRUNC -> Exprs.cast(first, Scalar.INTEGER);
            case FLOOR -> toInteger(Primitive.FLOOR, first);
            case INT -> toInteger(Primitive.ROUND, first);
            case A_ELEMENT -> Exprs.element(first, in.get(1), node.span());
            case A_LIM_L -> apply(Primitive.LOWER_BOUND, Scalar.INTEGER, in);
            case A_LIM_H -> apply(Primitive.UPPER_BOUND, Scalar.INTEGER, in);
            case A_SIZE, PREFIX_SIZE -> apply(Primitive.SIZE, Scalar.INTEGER, in);
            case A_IS_EMPTY -> Exprs.equal(Exprs.size(first), Expr.Constant.of(0));
            case A_FILL ->
                apply(
                        Primitive.FILL,
                        resultType().orElse(new Type.ArrayOf(in.get(2).type())),
                        in);
            case A_ADD_H -> apply(Primitive.ADD_HIGH, type, in);
            case A_ADD_L -> apply(Primitive.ADD_LOW, type, in);
            case A_REM_H -> apply(Primitive.REMOVE_HIGH, type, in);
            case A_REM_L -> apply(Primitive.REMOVE_LOW, type, in);
            case A_ADJUST -> apply(Primitive.ADJUST, type, in);
            case A_SET_L -> apply(Primitive.SET_LOWER, type, in);
            case A_CATENATE -> catenate(in);
            case A_REPLACE -> replace(in);
            case R_REPLACE -> replaceFields(graph.inputs(node));
            default ->
                throw new CompileError(
                        node.span(), node.opcode().title() + " belongs in the generator or the returns of a loop");
        };
    }

    private Expr apply(Primitive primitive, Type type, List<Expr> operands) {
        return new Expr.Apply(primitive, operands, type, node.span());
    }

    private Optional<Type> resultType() {
        return graph.uses(node.label(), 1).stream()
                .findFirst()
                .map(use -> use.edge().type().resolved());
    }

    private Expr toInteger(Primitive rounding, Expr value) {
        if (value.type() == Scalar.BOOLEAN) {
            return Exprs.choose(value, Expr.Constant.of(1), Expr.Constant.of(0));
        }
        return Exprs.isFloating(value.type())
                ? apply(rounding, Scalar.INTEGER, List.of(value))
                : Exprs.cast(value, Scalar.INTEGER);
    }

    private Expr catenate(List<Expr> parts) {
        Expr whole = parts.get(0);
        for (Expr part : parts.subList(1, parts.size())) {
            whole = apply(Primitive.CATENATE, whole.type(), List.of(graph.let(null, whole), part));
        }
        return whole;
    }

    private Expr replace(List<Expr> in) {
        Expr array = in.get(0);
        for (int k = 2; k < in.size(); k++) {
            Expr index = k == 2 ? in.get(1) : Exprs.add(in.get(1), k - 2);
            array = apply(Primitive.REPLACE, array.type(), List.of(graph.let(null, array), index, in.get(k)));
        }
        return array;
    }

    private Expr replaceFields(SortedMap<Integer, Expr> inputs) {
        Expr record = graph.value(node.input(1), node.span());
        for (var field : inputs.tailMap(2).entrySet()) {
            record = apply(
                    Primitive.REPLACE_FIELD,
                    record.type(),
                    List.of(graph.let(null, record), Expr.Constant.of(field.getKey() - 2), field.getValue()));
        }
        return record;
    }

    private void fields() {
        Expr record = graph.value(node.input(1), node.span());
        List<Type.Field> fields = ((Type.RecordOf) record.type()).fields();
        for (int port : graph.uses(node.label()).keySet()) {
            Type type = fields.get(port - 1).type();
            graph.define(node, port, apply(Primitive.FIELD, type, List.of(record, Expr.Constant.of(port - 1))));
        }
    }

    /** Only the edges that leave a build tell its type, but one that has none need not be made. */
    private void build() {
        SortedMap<Integer, Expr> inputs = graph.inputs(node);
        resultType().ifPresent(type -> {
            List<Expr> operands = new ArrayList<>(inputs.values());
            Primitive primitive = node.opcode() == Opcode.A_BUILD ? Primitive.BUILD : Primitive.RECORD;
            if (type instanceof Type.UnionOf) {
                operands.add(0, Expr.Constant.of(inputs.firstKey() - 1));
                primitive = Primitive.UNION;
            }
            graph.define(node, 1, apply(primitive, type, List.copyOf(operands)));
        });
    }

    private void call() {
        Operand.Literal callee = (Operand.Literal) node.input(1);
        Type.Signature signature = (Type.Signature) callee.type();
        List<Expr> arguments = node.inputs().tailMap(2).values().stream()
                .map(operand -> graph.value(operand, node.span()))
                .toList();
        Optional<String> routine = graph.callees().call(callee.text());
        Optional<MessageGlobal> global = MessageGlobal.find(callee.text(), signature);
        if (routine.isEmpty() && global.isPresent()) {
            new MessageCalls(graph, node, global.get()).lower(arguments);
            return;
        } else if (routine.isEmpty()) {
            Library function = Library.find(callee.text(), signature)
                    .orElseThrow(() -> new CompileError(
                            node.span(), callee.text() + " is declared global, but no file defines it"));
            graph.define(node, 1, apply(primitive(function), arguments.get(0).type(), arguments));
            return;
        }
        List<Variable> results = new ArrayList<>();
        for (Type type : signature.results()) {
            int port = results.size() + 1;
            Variable result = GraphLowering.variable(graph.name(node.label(), port), "result", type.resolved());
            results.add(result);
            graph.bind(node, port, result);
        }
        graph.statements().add(new Statement.Call(List.copyOf(results), routine.get(), arguments, node.span()));
    }

    private static Primitive primitive(Library function) {
        return switch (function) {
            case SQRT -> Primitive.SQRT;
            case SIN -> Primitive.SIN;
            case COS -> Primitive.COS;
            case TAN -> Primitive.TAN;
            case ASIN -> Primitive.ASIN;
            case ACOS -> Primitive.ACOS;
            case ATAN -> Primitive.ATAN;
            case ATAN2 -> Primitive.ATAN2;
            case LOG -> Primitive.LOG;
            case LOG10 -> Primitive.LOG10;
            case ETOTHE -> Primitive.EXP;
            case AND -> Primitive.BIT_AND;
            case OR -> Primitive.BIT_OR;
            case XOR -> Primitive.BIT_XOR;
            case NOT -> Primitive.BIT_NOT;
            case SHIFTL -> Primitive.SHIFT_LEFT;
            case SHIFTR -> Primitive.SHIFT_RIGHT;
        };
    }
}
