package ropewalk.interpret;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import ropewalk.if1.Node;
import ropewalk.if1.Opcode;
import ropewalk.interpret.Value.Array;
import ropewalk.interpret.Value.Int;
import ropewalk.types.Type;

/** What one node does to arrays or streams. */
record ArrayOperations(Node.Simple node) {
    static boolean includes(Opcode opcode) {
        return opcode.name().startsWith("A_") || opcode == Opcode.PREFIX_SIZE;
    }

    Value apply(Value[] in) {
        if (node.opcode() == Opcode.A_BUILD) {
            return new Array(integer(in[0]), Arrays.asList(in).subList(1, in.length));
        }
        if (node.opcode() == Opcode.A_FILL) {
            return fill(integer(in[0]), integer(in[1]), in[2]);
        }
        Array array = (Array) in[0];
        PersistentList elements = PersistentList.copyOf(array.elements());
        int low = array.low();
        return switch (node.opcode()) {
            case A_ELEMENT -> elements.get(position(array, integer(in[1])));
            case A_LIM_L -> new Int(low);
            case A_LIM_H -> new Int(array.high());
            case A_SIZE, PREFIX_SIZE -> new Int(array.size());
            case A_IS_EMPTY -> new Value.Bool(elements.isEmpty());
            case A_SET_L -> new Array(integer(in[1]), elements);
            case A_ADD_H -> new Array(low, elements.withLast(in[1]));
            case A_ADD_L -> new Array(low - 1, elements.withFirst(in[1]));
            case A_REM_H -> new Array(low, shortened(elements, 0, "array_remh of an empty array"));
            case A_REM_L ->
                node.input(1).type() instanceof Type.StreamOf
                        ? new Array(1, shortened(elements, 1, "stream_rest of an empty stream"))
                        : new Array(low + 1, shortened(elements, 1, "array_reml of an empty array"));
            case A_ADJUST -> adjust(array, integer(in[1]), integer(in[2]));
            case A_CATENATE -> {
                for (int i = 1; i < in.length; i++) {
                    elements = elements.followedBy(((Array) in[i]).elements());
                }
                yield new Array(low, elements);
            }
            case A_REPLACE -> {
                for (int i = 2; i < in.length; i++) {
                    elements = elements.with(position(array, integer(in[1]) + i - 2), in[i]);
                }
                yield new Array(low, elements);
            }
            default -> throw new IllegalArgumentException(node.title() + " is not an operation on an array");
        };
    }

    private static int integer(Value value) {
        return ((Int) value).value();
    }

    private Array fill(int low, int high, Value element) {
        long size = Math.max(0, (long) high - low + 1);
        if (size > Integer.MAX_VALUE) {
            throw new ProgramFault(node.span(), "an array with the bounds " + low + ".." + high + " is too large");
        }
        return new Array(low, Collections.nCopies((int) size, element));
    }

    private int position(Array array, int index) {
        long position = (long) index - array.low();
        if (position < 0 || position >= array.size()) {
            throw outside("subscript " + index, array);
        }
        return (int) position;
    }

    private List<Value> shortened(PersistentList elements, int from, String complaint) {
        if (elements.isEmpty()) {
            throw new ProgramFault(node.span(), complaint);
        }
        return elements.slice(from, from + elements.size() - 1);
    }

    private Array adjust(Array array, int low, int high) {
        if (high < low) {
            return new Array(low, List.of());
        }
        if (low < array.low() || high > array.high()) {
            throw outside("array_adjust to " + low + ".." + high, array);
        }
        return new Array(low, PersistentList.copyOf(array.elements()).slice(low - array.low(), high - array.low() + 1));
    }

    private ProgramFault outside(String what, Array array) {
        return new ProgramFault(node.span(), what + " is outside the bounds " + array.low() + ".." + array.high());
    }
}
