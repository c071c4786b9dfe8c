package ropewalk.runtime;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import ropewalk.runtime.FibreType.Form;

/**
 * Prints results as FIBRE text. Scalars and arrays are laid out as OSC does; records and unions stay on their line. It
 * recurses as deep as the values nest: see {@link DeepStack}.
 */
public final class FibreWriter {
    /** How much of a floating-point value is printed. */
    public enum Digits {
        /** C's {@code %e}. */
        SEVEN,
        /** Enough to read the same value back. */
        ALL
    }

    private static final int DOUBLE_WIDTH = 15;
    /** Without a limit, a deep value would print in quadratic space. */
    private static final int MAX_INDENT = 32;

    private final OutputStream output;
    private final Digits digits;
    private final byte[] buffer = new byte[1 << 16];
    private int length;
    private int depth;

    private FibreWriter(OutputStream output, Digits digits) {
        this.output = output;
        this.digits = digits;
    }

    public static void write(List<Object> values, List<FibreType> types, Digits digits, OutputStream output)
            throws IOException {
        FibreWriter writer = new FibreWriter(output, digits);
        for (int i = 0; i < values.size(); i++) {
            writer.value(values.get(i), types.get(i));
            writer.put(types.get(i).isScalar() ? ' ' : '\n');
        }
        writer.put('\n');
        writer.drain();
        output.flush();
    }

    private void value(Object value, FibreType type) throws IOException {
        switch (type.form()) {
            case BOOLEAN -> put((Boolean) value ? 'T' : 'F');
            case CHARACTER -> character((Character) value);
            case INTEGER -> integer((Integer) value);
            case REAL -> floating((Float) value, Form.REAL);
            case DOUBLE_REAL -> floating((Double) value, Form.DOUBLE_REAL);
            case NULL -> put("nil");
            case ARRAY, STREAM -> sequence((Array) value, type);
            case RECORD -> record((Compound) value, type);
            case UNION -> union((Compound) value, type);
        }
    }

    private void record(Compound record, FibreType type) throws IOException {
        put("< ");
        for (int i = 0; i < record.fields.length; i++) {
            value(record.fields[i], type.part(i));
            put(' ');
        }
        put('>');
    }

    private void union(Compound union, FibreType type) throws IOException {
        put("( " + union.tag + ": ");
        value(union.fields[0], type.part(union.tag));
        put(" )");
    }

    private void sequence(Array array, FibreType type) throws IOException {
        FibreType element = type.element();
        int low = type.form() == Form.STREAM ? 1 : array.low;
        int from = array.low - array.origin;
        int to = from + array.size();
        if (element.form() == Form.CHARACTER && low == 1) {
            string((byte[]) array.data, from, to);
            return;
        }
        put("[ ");
        integer(low);
        put(',');
        integer(low + array.size() - 1);
        put(':');
        if (element.isScalar()) {
            put(' ');
            for (int i = from; i < to; i++) {
                scalarElement(array.data, i, element.form());
            }
        } else {
            depth++;
            for (int i = from; i < to; i++) {
                newLine();
                value(((Counted[]) array.data)[i], element);
            }
            depth--;
            newLine();
        }
        put(']');
    }

    private void scalarElement(Object data, int index, Form form) throws IOException {
        if (form != Form.INTEGER) {
            put(' ');
        }
        switch (form) {
            case BOOLEAN -> put(((boolean[]) data)[index] ? 'T' : 'F');
            case CHARACTER -> character(((byte[]) data)[index] & 0xFF);
            case INTEGER -> integer(((int[]) data)[index]);
            case REAL -> floating(((float[]) data)[index], form);
            case DOUBLE_REAL -> floating(((double[]) data)[index], form);
            default -> put("nil");
        }
        put(' ');
    }

    private void integer(int value) throws IOException {
        reserve(DecimalWriter.MAX_LENGTH);
        length = DecimalWriter.integer(value, buffer, length);
    }

    private void floating(double value, Form form) throws IOException {
        reserve(2 * DOUBLE_WIDTH);
        int start = length;
        if (!Double.isFinite(value)) {
            put(Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf");
        } else if (digits == Digits.ALL) {
            put(form == Form.REAL ? Float.toString((float) value) : Double.toString(value));
        } else {
            length = DecimalWriter.scientific(value, buffer, length);
        }
        if (form == Form.DOUBLE_REAL && digits == Digits.SEVEN) {
            int padding = DOUBLE_WIDTH - (length - start);
            System.arraycopy(buffer, start, buffer, start + padding, length - start);
            Arrays.fill(buffer, start, start + padding, (byte) ' ');
            length += padding;
        }
    }

    private void character(int code) throws IOException {
        put('\'');
        escaped(code, '\'');
        put('\'');
    }

    private void string(byte[] text, int from, int to) throws IOException {
        put('"');
        for (int i = from; i < to; i++) {
            switch (text[i]) {
                case '\n' -> put("\\n");
                case '\t' -> put("\\t");
                case '\r' -> put("\\r");
                default -> escaped(text[i] & 0xFF, '"');
            }
        }
        put('"');
    }

    private void escaped(int code, char quote) throws IOException {
        if (code < ' ' || code > '~') {
            put("\\" + (code >> 6) + ((code >> 3) & 7) + (code & 7));
            return;
        }
        if (code == quote || code == '\\') {
            put('\\');
        }
        put((char) code);
    }

    private void newLine() throws IOException {
        put('\n');
        for (int i = Math.min(depth, MAX_INDENT); i > 0; i--) {
            put(' ');
        }
    }

    private void put(String ascii) throws IOException {
        for (int i = 0; i < ascii.length(); i++) {
            put(ascii.charAt(i));
        }
    }

    private void put(char ascii) throws IOException {
        reserve(1);
        buffer[length++] = (byte) ascii;
    }

    private void reserve(int bytes) throws IOException {
        if (length + bytes > buffer.length) {
            drain();
        }
    }

    private void drain() throws IOException {
        output.write(buffer, 0, length);
        length = 0;
    }
}
