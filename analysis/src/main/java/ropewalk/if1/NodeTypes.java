package ropewalk.if1;

import static ropewalk.types.Type.Scalar.BOOLEAN;
import static ropewalk.types.Type.Scalar.CHARACTER;
import static ropewalk.types.Type.Scalar.DOUBLE;
import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.Type.Scalar.REAL;
import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.if1.Operand.Literal;
import ropewalk.source.CompileError;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/**
 * The typing rules of simple nodes.
 *
 * @param declared the type of the edges that leave the node, which alone tells an array from a stream and one record
 *     from another; null if nothing reads it
 */
record NodeTypes(NodeInputs in, @Nullable Type declared, If1Module module) {
    private static final List<Type> FLOATING = List.of(REAL, DOUBLE);
    private static final List<Type> NUMERIC = List.of(INTEGER, REAL, DOUBLE);
    private static final List<Type> ADDABLE = List.of(INTEGER, REAL, DOUBLE, BOOLEAN);
    private static final List<Type> COMPARABLE = List.of(INTEGER, REAL, DOUBLE, BOOLEAN, CHARACTER);

    /**
     * Checks the node's inputs and returns the types of its outputs.
     *
     * @param emptyStart whether input 2 is known to be an empty array
     */
    List<Type> results(boolean emptyStart) {
        return switch (((Node.Simple) in.node()).opcode()) {
            case PLUS, TIMES -> List.of(binary(ADDABLE));
            case MINUS, DIV, MAX, MIN -> List.of(binary(NUMERIC));
            case MOD -> List.of(binary(List.of(INTEGER)));
            case EQUAL, NOT_EQUAL, LESS, LESS_EQUAL -> comparison();
            case EXP -> power();
            case ABS, NEG -> List.of(unary(NUMERIC));
            case NOT -> List.of(unary(List.of(BOOLEAN)));
            case BOOL -> conversion(List.of(INTEGER), BOOLEAN);
            case CHAR -> conversion(List.of(INTEGER), CHARACTER);
            case DOUBLE -> conversion(NUMERIC, DOUBLE);
            case SINGLE -> conversion(NUMERIC, REAL);
            case INT -> conversion(COMPARABLE, INTEGER);
            case FLOOR, TRUNC -> conversion(FLOATING, INTEGER);
            case IS_ERROR -> errorTest();
            case NO_OP -> passedOn();
            case CALL -> call();
            case A_BUILD -> build();
            case A_FILL -> fill();
            case A_ELEMENT -> List.of(indexed(2, element(1)));
            case A_ADJUST -> List.of(indexed(3, array()));
            case A_SET_L -> List.of(indexed(2, array()));
            case A_ADD_H -> added(in.value(1));
            case A_ADD_L -> added(array());
            case A_REM_H, A_REM_L -> List.of(ofSequence(in.value(1)));
            case A_IS_EMPTY -> List.of(ofSequence(BOOLEAN));
            case A_LIM_H, A_LIM_L, A_SIZE, PREFIX_SIZE -> List.of(ofSequence(INTEGER));
            case A_CATENATE -> catenation();
            case A_REPLACE -> replacement();
            case R_BUILD -> construction();
            case R_ELEMENTS -> fields();
            case R_REPLACE -> fieldReplacement();
            case RANGE_GENERATE -> List.of(new Type.Multiple(binary(List.of(INTEGER))));
            case A_SCATTER -> List.of(new Type.Multiple(ofSequence(element(1))), new Type.Multiple(INTEGER));
            case A_GATHER -> sequenceOf(masked(2));
            case FIRST_VALUE, FINAL_VALUE -> List.of(masked(1));
            case REST_VALUES -> allButLast();
            case REDUCE, RED_LEFT, RED_RIGHT, RED_TREE -> reduction(emptyStart);
        };
    }

    private Type unary(List<Type> allowed) {
        in.exactly(1);
        return in.oneOf(1, allowed);
    }

    private Type binary(List<Type> allowed) {
        in.exactly(2);
        return in.is(2, in.oneOf(1, allowed));
    }

    private List<Type> comparison() {
        binary(COMPARABLE);
        return List.of(BOOLEAN);
    }

    private List<Type> conversion(List<Type> from, Type to) {
        unary(from);
        return List.of(to);
    }

    private List<Type> power() {
        in.exactly(2);
        Type base = in.oneOf(1, NUMERIC);
        in.oneOf(2, Stream.of(base, INTEGER).distinct().toList());
        return List.of(base);
    }

    private List<Type> errorTest() {
        in.exactly(2);
        if (!Literals.isError(in.operand(1))) {
            throw in.error(1, "input 1 of IsError must be the literal error");
        }
        in.value(2);
        return List.of(BOOLEAN);
    }

    private List<Type> passedOn() {
        in.atLeast(1);
        return in.node().inputs().keySet().stream().map(in::value).toList();
    }

    private List<Type> call() {
        Type.Signature signature = in.of(1, Type.Signature.class, "a function");
        String name = ((Literal) in.operand(1)).text();
        List<Type.Signature> known = module.function(name)
                .map(function -> List.of(function.signature()))
                .orElseGet(() -> module.imports().stream()
                        .filter(imported -> imported.name().equalsIgnoreCase(name))
                        .map(If1Module.Import::signature)
                        .toList());
        if (known.isEmpty()) {
            throw in.error(1, name + " is neither defined nor imported");
        }
        if (known.stream().noneMatch(candidate -> equivalent(candidate, signature))) {
            throw in.error(1, name + " is a " + TypeText.of(known.get(0)) + ", not a " + TypeText.of(signature));
        }
        in.exactly(signature.parameters().size() + 1);
        for (int i = 0; i < signature.parameters().size(); i++) {
            in.is(i + 2, signature.parameters().get(i));
        }
        return signature.results();
    }

    private Type array() {
        return in.of(1, Type.ArrayOf.class, "an array");
    }

    private Type element(int port) {
        Type element = elementOf(in.operand(port).type());
        if (element == null) {
            throw in.mismatch(port, "an array or a stream");
        }
        return element;
    }

    private static @Nullable Type elementOf(@Nullable Type type) {
        if (type instanceof Type.ArrayOf array) {
            return array.element();
        }
        return type instanceof Type.StreamOf stream ? stream.element() : null;
    }

    private Type ofSequence(Type result) {
        in.exactly(1);
        element(1);
        return result;
    }

    private Type indexed(int inputs, Type result) {
        in.exactly(inputs);
        in.restAre(2, INTEGER);
        return result;
    }

    private List<Type> added(Type result) {
        in.exactly(2);
        in.is(2, element(1));
        return List.of(result);
    }

    private List<Type> build() {
        in.atLeast(1);
        Type element = in.count() > 1 ? in.value(2) : elementOf(declared);
        // Without elements or readers there is no type to find, and any will do.
        List<Type> result = sequenceOf(element == null ? Type.Scalar.NULL : element);
        in.restAre(2, element == null ? Type.Scalar.NULL : element);
        return result;
    }

    private List<Type> sequenceOf(Type element) {
        in.is(1, INTEGER);
        if (!(declared instanceof Type.StreamOf)) {
            return List.of(new Type.ArrayOf(element));
        }
        if (!(in.operand(1) instanceof Literal low && !Literals.isError(low) && Literals.integerValue(low) == 1)) {
            throw in.error(1, "a stream starts at the literal 1");
        }
        return List.of(new Type.StreamOf(element));
    }

    private List<Type> fill() {
        in.exactly(3);
        in.is(1, INTEGER);
        in.is(2, INTEGER);
        return List.of(new Type.ArrayOf(in.value(3)));
    }

    private List<Type> catenation() {
        in.atLeast(2);
        element(1);
        in.restAre(2, in.value(1));
        return List.of(in.value(1));
    }

    private List<Type> replacement() {
        in.atLeast(3);
        in.is(2, INTEGER);
        in.restAre(3, element(1));
        return List.of(array());
    }

    private List<Type> construction() {
        if (declared instanceof Type.RecordOf record) {
            in.exactly(record.fields().size());
            fieldsFrom(1, record.fields());
        } else if (declared instanceof Type.UnionOf union) {
            if (in.count() != 1) {
                throw new CompileError(in.node().span(), "an RBuild of a union takes exactly one input");
            }
            fieldsFrom(1, union.tags());
        } else if (declared == null) {
            in.node().inputs().keySet().forEach(in::value);
            return List.of();
        } else {
            throw new CompileError(in.node().span(), "RBuild gives a record or a union, not " + TypeText.of(declared));
        }
        return List.of(declared);
    }

    private List<Type> fields() {
        in.exactly(1);
        return record().fields().stream().map(Type.Field::type).toList();
    }

    private List<Type> fieldReplacement() {
        fieldsFrom(2, record().fields());
        return List.of(record());
    }

    private Type.RecordOf record() {
        return in.of(1, Type.RecordOf.class, "a record");
    }

    private void fieldsFrom(int firstPort, List<Type.Field> fields) {
        in.atMost(firstPort + fields.size() - 1);
        for (int port : in.node().inputs().tailMap(firstPort).keySet()) {
            in.is(port, fields.get(port - firstPort).type());
        }
    }

    /** The type of one of the values at a port, which an optional mask follows. */
    private Type masked(int port) {
        in.atMost(port + 1);
        in.atLeast(port);
        in.restAre(port + 1, new Type.Multiple(BOOLEAN));
        return in.of(port, Type.Multiple.class, "a multiple").element();
    }

    private List<Type> allButLast() {
        in.exactly(1);
        return List.of(new Type.Multiple(masked(1)));
    }

    private List<Type> reduction(boolean emptyStart) {
        Type type = masked(3);
        in.is(2, type);
        Reduction reduction = Reduction.named(in.operand(1))
                .orElseThrow(() -> in.error(1, "a reduction is SUM, PRODUCT, LEAST, GREATEST or CATENATE"));
        switch (reduction) {
            case SUM, PRODUCT -> in.oneOf(2, ADDABLE);
            case LEAST, GREATEST -> in.oneOf(2, NUMERIC);
            case CATENATE -> element(2);
        }
        if (!(reduction == Reduction.CATENATE ? emptyStart : isIdentity(in.operand(2), reduction))) {
            throw in.error(2, "a reduction must start from its identity");
        }
        return List.of(type);
    }

    private static boolean isIdentity(Operand start, Reduction reduction) {
        if (!(start instanceof Literal literal) || Literals.isError(literal)) {
            return false;
        }
        if (reduction == Reduction.LEAST || reduction == Reduction.GREATEST) {
            return literal.text().equalsIgnoreCase(reduction == Reduction.LEAST ? "max" : "min");
        }
        return literal.type().equals(BOOLEAN)
                ? Literals.booleanValue(literal) == (reduction == Reduction.PRODUCT)
                : Double.compare(Literals.doubleValue(literal), reduction == Reduction.PRODUCT ? 1 : 0) == 0;
    }
}
