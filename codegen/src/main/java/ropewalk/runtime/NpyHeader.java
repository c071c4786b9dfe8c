package ropewalk.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a .npy file says of its array: a magic string, a version, a length, and a Python dictionary of that length.
 *
 * @param fortranOrder whether the first subscript varies fastest in the file
 */
record NpyHeader(NpyType type, boolean fortranOrder, List<Integer> shape) {
    private static final byte[] MAGIC = "\u0093NUMPY".getBytes(StandardCharsets.ISO_8859_1);
    private static final int ALIGNMENT = 64;

    /** Only arrays of records have longer headers. */
    private static final int LONGEST = 1 << 20;

    /** Reads the header, and not a byte beyond it. */
    static NpyHeader read(InputStream input, String file) throws IOException {
        byte[] magic = input.readNBytes(MAGIC.length);
        if (!Arrays.equals(magic, MAGIC)) {
            boolean archive = magic.length > 1 && magic[0] == 'P' && magic[1] == 'K';
            throw FileFault.reading(
                    file,
                    "this is " + (archive ? "a .npz archive, " : "") + "not a .npy file, which numpy.save writes");
        }
        byte[] version = take(input, 2, file);
        if (version[0] < 1 || version[0] > 3 || version[1] != 0) {
            throw FileFault.reading(
                    file, "the format's version is " + version[0] + "." + version[1] + ", not 1.0, 2.0 or 3.0");
        }
        int length = ByteBuffer.wrap(Arrays.copyOf(take(input, version[0] == 1 ? 2 : 4, file), 4))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getInt();
        if (length < 0 || length > LONGEST) {
            throw FileFault.reading(file, "the header is damaged: it claims to be longer than a megabyte");
        }
        // Version 3 is UTF-8, but only the field names of records can tell.
        return parse(new String(take(input, length, file), StandardCharsets.ISO_8859_1), file);
    }

    private static byte[] take(InputStream input, int count, String file) throws IOException {
        byte[] bytes = input.readNBytes(count);
        if (bytes.length < count) {
            throw FileFault.reading(file, "the file is cut short: it ends within its header");
        }
        return bytes;
    }

    private static NpyHeader parse(String dictionary, String file) {
        String descr =
                value(dictionary, "descr", "(\\[|['\"][^'\"]*['\"])", file).replaceAll("['\"]", "");
        NpyType type = NpyType.parse(descr)
                .orElseThrow(() -> FileFault.reading(
                        file,
                        "the elements are " + (descr.equals("[") ? "records" : "of NumPy's type '" + descr + "'")
                                + ", not integers, float32, float64, bool or single bytes"));
        boolean fortranOrder =
                value(dictionary, "fortran_order", "(True|False)", file).equals("True");
        List<Integer> shape = new ArrayList<>();
        // Python 2 wrote an L after a long integer.
        for (String extent :
                value(dictionary, "shape", "\\(([\\d\\s,L]*)\\)", file).split("[\\s,L]", -1)) {
            if (!extent.isEmpty()) {
                if (Double.parseDouble(extent) > Integer.MAX_VALUE - 8) {
                    throw FileFault.reading(file, "a dimension of " + extent + " is too long for integer subscripts");
                }
                shape.add(Integer.valueOf(extent));
            }
        }
        return new NpyHeader(type, fortranOrder, List.copyOf(shape));
    }

    private static String value(String dictionary, String key, String form, String file) {
        Matcher entry = Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + form).matcher(dictionary);
        if (!entry.find()) {
            throw FileFault.reading(file, "the header is damaged: it gives no '" + key + "'");
        }
        return entry.group(1);
    }

    /** The header in version 1.0, padded so that the elements start at a multiple of 64 bytes. */
    byte[] encode() {
        String dictionary = "{'descr': '" + type.descr() + "', 'fortran_order': " + (fortranOrder ? "True" : "False")
                + ", 'shape': " + shapeText() + ", }";
        int prefix = MAGIC.length + 4;
        String text = dictionary + " ".repeat(Math.floorMod(-(prefix + dictionary.length() + 1), ALIGNMENT)) + "\n";
        return ByteBuffer.allocate(prefix + text.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .put(new byte[] {1, 0})
                .putShort((short) text.length())
                .put(text.getBytes(StandardCharsets.US_ASCII))
                .array();
    }

    String shapeText() {
        return shape.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
    }

    /** How many elements apart in the file the neighbours along each dimension are. */
    long[] strides() {
        long[] strides = new long[shape.size()];
        long stride = 1;
        for (int k = 0; k < strides.length; k++) {
            int dimension = fortranOrder ? k : strides.length - 1 - k;
            strides[dimension] = stride;
            stride *= shape.get(dimension);
        }
        return strides;
    }

    /** The size of the elements. It is a double, since a damaged shape may give more than a long can hold. */
    double dataBytes() {
        return shape.stream().mapToDouble(extent -> extent).reduce(type.bytes(), (a, b) -> a * b);
    }
}
