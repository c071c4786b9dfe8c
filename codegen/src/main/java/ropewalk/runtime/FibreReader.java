package ropewalk.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import ropewalk.runtime.FibreScalars.Mismatch;
import ropewalk.runtime.FibreType.Form;
import ropewalk.runtime.FibreType.Part;

/** Reads a function's arguments from FIBRE text. It recurses as deep as the values nest: see {@link DeepStack}. */
public final class FibreReader {
    private static final int FIRST_CAPACITY = 8;
    private static final int MAX_CAPACITY = Integer.MAX_VALUE - 8;

    private final FibreScanner scanner;
    private final FibreScalars scalars;
    private final Heap heap;
    /** Arrays of scalars do not nest, so one buffer of each kind collects them all until their length is known. */
    private final Map<Kind, Object> collectors = new EnumMap<>(Kind.class);

    private FibreReader(InputStream input, Heap heap) {
        this.scanner = new FibreScanner(input);
        this.scalars = new FibreScalars(scanner);
        this.heap = heap;
    }

    /**
     * Reads one value for each parameter, and then the end of the input.
     *
     * @param inputName what messages call the input
     * @throws Fault if the input cannot be read, or does not fit the parameters
     */
    public static Object[] read(InputStream input, String inputName, List<Part> parameters, Heap heap) {
        try {
            return new FibreReader(input, heap).arguments(inputName, parameters);
        } catch (IOException e) {
            throw new Fault(inputName, "cannot read the input: " + e.getMessage());
        }
    }

    private Object[] arguments(String inputName, List<Part> parameters) throws IOException {
        scanner.skipByteOrderMark();
        Object[] values = new Object[parameters.size()];
        for (int i = 0; i < values.length; i++) {
            try {
                values[i] = value(parameters.get(i).type());
            } catch (Mismatch e) {
                throw new Fault(
                        inputName + ":" + scanner.position(),
                        "argument " + (i + 1) + " (" + describe(parameters.get(i)) + "): " + e.getMessage());
            }
        }
        if (scanner.nextToken() != FibreScanner.END) {
            String all = parameters.stream().map(FibreReader::describe).collect(Collectors.joining(", "));
            throw new Fault(
                    inputName + ":" + scanner.position(),
                    "surplus input " + scalars.found() + ": the program reads "
                            + (parameters.isEmpty() ? "nothing" : "only " + all));
        }
        return values;
    }

    private static String describe(Part parameter) {
        return parameter.name() + ": " + parameter.type();
    }

    private Object value(FibreType type) throws IOException {
        return switch (type.form()) {
            case BOOLEAN -> scalars.bool();
            case CHARACTER -> (char) (scalars.character() & 0xFF);
            case INTEGER -> scalars.integer("an integer");
            case REAL -> scalars.real();
            case DOUBLE_REAL -> scalars.doubleReal();
            case NULL -> scalars.nil();
            case ARRAY, STREAM -> sequence(type);
            case RECORD -> record(type);
            case UNION -> union(type);
        };
    }

    private Compound record(FibreType type) throws IOException {
        if (!scalars.accept('<')) {
            throw scalars.expected("a record, as <" + names(type, " ") + ">");
        }
        Object[] fields = new Object[type.parts().size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = value(type.part(i));
        }
        if (!scalars.accept('>')) {
            throw scalars.expected("'>' to end the record <" + names(type, " ") + ">");
        }
        return new Compound(0, fields);
    }

    private Compound union(FibreType type) throws IOException {
        scalars.expect('(', "a union, as (0: value)");
        int tag = scalars.integer("the number of a tag, counted from 0");
        if (tag < 0 || tag >= type.parts().size()) {
            throw new Mismatch("the union has no tag " + tag + ": its tags, from 0, are " + names(type, ", "));
        }
        scalars.expect(':', "':' after the number of the tag");
        Object payload = value(type.part(tag));
        scalars.expect(')', "')' to end the union");
        return new Compound(tag, new Object[] {payload});
    }

    private static String names(FibreType type, String separator) {
        return type.parts().stream().map(Part::name).collect(Collectors.joining(separator));
    }

    private Array sequence(FibreType type) throws IOException {
        boolean stream = type.form() == Form.STREAM;
        if (type.element().form() == Form.CHARACTER && scanner.nextToken() == '"') {
            byte[] text = scalars.string();
            return array(Kind.CHARACTER, 1, text, text.length);
        }
        char close = stream && scalars.accept('{') ? '}' : ']';
        if (close == ']' && !scalars.accept('[')) {
            throw scalars.expected(stream ? "a " + type + ", as {1: ...}" : "an " + type + ", as [1: ...]");
        }
        int low = scalars.integer("the lower bound, as in [1: ...]");
        if (scalars.accept(',')) {
            scalars.integer("the upper bound, as in [1,3: ...]");
        }
        scalars.expect(':', "':' after the bounds, as in [1: ...]");
        return elements(type.element(), stream ? 1 : low, close);
    }

    private Array elements(FibreType element, int low, char close) throws IOException {
        Kind kind = element.kind();
        Object collected = collectors.containsKey(kind) ? collectors.get(kind) : kind.newBuffer(FIRST_CAPACITY);
        int capacity = java.lang.reflect.Array.getLength(collected);
        int count = 0;
        for (int next = scanner.nextToken(); next != close; next = scanner.nextToken()) {
            if (next == FibreScanner.END) {
                throw scalars.expected("an element or '" + close + "'");
            }
            if ((long) low + count > Integer.MAX_VALUE || count == MAX_CAPACITY) {
                throw new Mismatch("the array is too long: its subscripts must fit in an integer");
            }
            if (count == capacity) {
                capacity = (int) Math.min(2L * capacity, MAX_CAPACITY);
                Object larger = kind.newBuffer(capacity);
                System.arraycopy(collected, 0, larger, 0, count);
                collected = larger;
            }
            readInto(collected, count++, element);
        }
        scanner.take();
        if (element.isScalar()) {
            collectors.put(kind, collected);
        }
        return array(kind, low, collected, count);
    }

    private void readInto(Object buffer, int index, FibreType type) throws IOException {
        switch (type.form()) {
            case BOOLEAN -> ((boolean[]) buffer)[index] = scalars.bool();
            case NULL -> ((boolean[]) buffer)[index] = scalars.nil();
            case CHARACTER -> ((byte[]) buffer)[index] = scalars.character();
            case INTEGER -> ((int[]) buffer)[index] = scalars.integer("an integer");
            case REAL -> ((float[]) buffer)[index] = scalars.real();
            case DOUBLE_REAL -> ((double[]) buffer)[index] = scalars.doubleReal();
            default -> ((Counted[]) buffer)[index] = (Counted) value(type);
        }
    }

    private Array array(Kind kind, int low, Object elements, int count) {
        Object data = heap.allocate(kind, count);
        System.arraycopy(elements, 0, data, 0, count);
        return new Array(kind, low, low + count - 1, low, data);
    }
}
