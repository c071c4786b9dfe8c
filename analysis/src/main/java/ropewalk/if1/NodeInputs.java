package ropewalk.if1;

import static java.util.stream.Collectors.joining;
import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.List;
import java.util.Map;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/** The inputs of a node under validation. Each method returns what it was asked for, or throws the complaint. */
record NodeInputs(Node node, Map<Operand, Span> places) {
    static boolean isValue(Type type) {
        return !(type instanceof Type.Multiple || type instanceof Type.Signature);
    }

    int count() {
        return node.inputs().size();
    }

    /** Requires ports 1 to at least {@code least}, without gaps. */
    void atLeast(int least) {
        for (int port = 1; port <= Math.max(least, count()); port++) {
            operand(port);
        }
    }

    void exactly(int count) {
        atMost(count);
        atLeast(count);
    }

    void atMost(int last) {
        node.inputs().forEach((port, operand) -> {
            if (port > last) {
                throw error(port, node.title() + " takes no input " + port);
            }
        });
    }

    Operand operand(int port) {
        if (!node.inputs().containsKey(port)) {
            throw error(port, "node " + node.label() + " (" + node.title() + ") lacks input " + port);
        }
        return node.input(port);
    }

    Type value(int port) {
        Type type = operand(port).type();
        if (!isValue(type)) {
            throw mismatch(port, "a value");
        }
        return type;
    }

    Type is(int port, Type type) {
        return oneOf(port, List.of(type));
    }

    Type oneOf(int port, List<Type> types) {
        Type actual = operand(port).type();
        for (Type type : types) {
            if (equivalent(type, actual)) {
                return actual;
            }
        }
        throw mismatch(port, types.stream().map(TypeText::of).collect(joining(" or ")));
    }

    void restAre(int firstPort, Type type) {
        node.inputs().tailMap(firstPort).keySet().forEach(port -> is(port, type));
    }

    <T extends Type> T of(int port, Class<T> kind, String description) {
        Type type = operand(port).type();
        if (!kind.isInstance(type)) {
            throw mismatch(port, description);
        }
        return kind.cast(type);
    }

    CompileError mismatch(int port, String wanted) {
        return error(
                port,
                "input " + port + " of " + node.title() + " must be " + wanted + ", not "
                        + TypeText.of(operand(port).type()));
    }

    CompileError error(int port, String complaint) {
        Operand operand = node.inputs().get(port);
        return new CompileError(operand == null ? node.span() : places.getOrDefault(operand, node.span()), complaint);
    }
}
