package ropewalk.codegen.spmd;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import ropewalk.interpret.Value;
import ropewalk.runtime.FibreType;

/** An interpreter's array of numbers as a .npy file, made without the support library. */
record NpyBytes(ByteBuffer bytes, List<Integer> lows) {
    /** Empty if the array is ragged. */
    static Optional<NpyBytes> of(Value array, FibreType type) {
        List<Integer> shape = new ArrayList<>();
        List<Integer> lows = new ArrayList<>();
        List<Value> level = List.of(array);
        FibreType element = type;
        for (; element.isSequence(); element = element.element()) {
            List<Value.Array> rows = level.stream().map(Value.Array.class::cast).toList();
            List<List<Integer>> bounds = rows.stream()
                    .map(row -> List.of(
                            row.elements().isEmpty() ? 1 : row.low(),
                            row.elements().size()))
                    .distinct()
                    .toList();
            if (bounds.size() > 1) {
                return Optional.empty();
            }
            lows.add(rows.isEmpty() ? 1 : rows.get(0).low());
            shape.add(rows.isEmpty() ? 0 : bounds.get(0).get(1));
            level = rows.stream().flatMap(row -> row.elements().stream()).toList();
        }
        ByteBuffer data = ByteBuffer.allocate(4 * level.size()).order(ByteOrder.LITTLE_ENDIAN);
        level.forEach(value -> data.putInt(
                value instanceof Value.Real real
                        ? Float.floatToRawIntBits(real.value())
                        : ((Value.Int) value).value()));
        String extents = shape.stream().map(String::valueOf).collect(Collectors.joining(", "));
        String dictionary = "{'descr': '<" + (element.form() == FibreType.Form.REAL ? "f4" : "i4")
                + "', 'fortran_order': False, 'shape': (" + extents + (shape.size() == 1 ? "," : "") + "), }";
        return Optional.of(new NpyBytes(ByteBuffer.wrap(file(dictionary, data.array())), lows));
    }

    static byte[] file(String dictionary, byte[] data) {
        String header = "\u0093NUMPY\1\0\166\0" + dictionary + " ".repeat(117 - dictionary.length()) + "\n";
        return ByteBuffer.allocate(128 + data.length)
                .put(header.getBytes(StandardCharsets.ISO_8859_1))
                .put(data)
                .array();
    }
}
