package ropewalk.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Function;
import ropewalk.cost.Traffic;
import ropewalk.linear.Matrix;
import ropewalk.linear.Offset;
import ropewalk.sets.Affine;

/** The JSON forms that the reports share. An entry that is not an integer is a string. */
final class Json {
    static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Json() {}

    static ObjectNode document() {
        return NODES.objectNode().put("format", 1);
    }

    static <T> ArrayNode list(List<T> items, Function<T, JsonNode> form) {
        return NODES.arrayNode().addAll(items.stream().map(form).toList());
    }

    static ArrayNode texts(List<?> items) {
        return list(items, item -> NODES.textNode(item.toString()));
    }

    static JsonNode of(Matrix matrix) {
        return list(
                matrix.entries(),
                row -> list(
                        row,
                        entry -> of(new Offset(
                                Affine.of(entry.getNumerator().longValueExact()),
                                entry.getDenominator().longValueExact()))));
    }

    static JsonNode of(Offset entry) {
        return entry.isInteger() ? NODES.numberNode(entry.numerator().constant()) : NODES.textNode(entry.toString());
    }

    static ObjectNode of(Traffic traffic) {
        return NODES.objectNode().put("bytes", traffic.bytes()).put("messages", traffic.messages());
    }
}
