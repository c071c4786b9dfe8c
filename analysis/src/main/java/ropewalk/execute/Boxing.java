package ropewalk.execute;

import java.util.ArrayList;
import java.util.List;
import ropewalk.interpret.ProgramFault;
import ropewalk.interpret.Value;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Kernel;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Between FIBRE's nested values, whose outermost array is the first subscript's, and a kernel's memory. */
final class Boxing {
    private Boxing() {}

    /** Gives each of a kernel's inputs its value. An input array's own lower bounds do not matter. */
    static void bind(Kernel kernel, List<Value> arguments, Frame frame) {
        // Scalars go first, since the arrays' extents may mention them.
        for (boolean arrays : new boolean[] {false, true}) {
            for (int k = 0; k < arguments.size(); k++) {
                Declaration input = kernel.inputs().get(k);
                if (input.isArray() == arrays) {
                    Place place = Place.allocate(input, frame.lows(input), extents(input, arguments.get(k), frame));
                    fill(place, new long[place.rank()], 0, arguments.get(k), input);
                    frame.bind(input, place);
                }
            }
        }
    }

    private static long[] extents(Declaration input, Value argument, Frame frame) {
        long[] extents = frame.extents(input);
        Value first = argument;
        for (int k = 0; k < extents.length; k++) {
            List<Value> items = first instanceof Value.Array array ? array.elements() : List.of();
            extents[k] = extents[k] == Place.OPEN ? items.size() : extents[k];
            first = items.isEmpty() ? Value.Nil.NIL : items.get(0);
        }
        return extents;
    }

    private static void fill(Place place, long[] subscripts, int level, Value value, Declaration input) {
        if (!(value instanceof Value.Array array)) {
            place.store(place.find(subscripts, input.span()), unbox(value));
            return;
        }
        if (array.size() != place.extent(level)) {
            throw new ProgramFault(
                    input.span(),
                    "the input has " + array.size() + " elements where this array needs " + place.extent(level));
        }
        for (int k = 0; k < array.size(); k++) {
            subscripts[level] = place.low(level) + k;
            fill(place, subscripts, level + 1, array.elements().get(k), input);
        }
    }

    static Value valueOf(Place place) {
        return valueOf(place, new long[place.rank()], 0);
    }

    private static Value valueOf(Place place, long[] subscripts, int level) {
        if (level == subscripts.length) {
            return box(place.load(place.find(subscripts, Span.NONE)), Kernel.printedAs(place.storage()));
        }
        List<Value> items = new ArrayList<>();
        for (int k = 0; k < place.extent(level); k++) {
            subscripts[level] = place.low(level) + k;
            items.add(valueOf(place, subscripts, level + 1));
        }
        return new Value.Array((int) place.low(level), items);
    }

    static Value box(Object scalar, Type.Scalar type) {
        Object converted = Operations.convert(scalar, type);
        return switch (type) {
            case BOOLEAN -> new Value.Bool((Boolean) converted);
            case INTEGER -> new Value.Int((Integer) converted);
            case REAL -> new Value.Real((Float) converted);
            default -> new Value.DoubleReal((Double) converted);
        };
    }

    private static Object unbox(Value scalar) {
        if (scalar instanceof Value.Bool truth) {
            return truth.value();
        } else if (scalar instanceof Value.Int integer) {
            return integer.value();
        } else if (scalar instanceof Value.Real real) {
            return real.value();
        }
        return ((Value.DoubleReal) scalar).value();
    }
}
