package ropewalk.runtime;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Collectors;

/** Reads the values of FIBRE that are one token long. */
final class FibreScalars {
    /** Input that does not fit the type. The scanner stands at the place, and the reader knows the argument. */
    static final class Mismatch extends RuntimeException {
        Mismatch(String message) {
            super(message, null, false, false);
        }
    }

    private final FibreScanner scanner;
    private final DecimalReader numeral = new DecimalReader();

    FibreScalars(FibreScanner scanner) {
        this.scanner = scanner;
    }

    int integer(String expected) throws IOException {
        scanner.nextToken();
        if (!scanner.peekNumeral(numeral) || !numeral.isWhole()) {
            throw expected(expected);
        }
        long value = numeral.asLong();
        if (value != (int) value) {
            throw new Mismatch(scanner.peekWord() + " does not fit in an integer, which has 32 bits");
        }
        scanner.takeWord();
        return (int) value;
    }

    float real() throws IOException {
        scanner.nextToken();
        return (float) (scanner.peekNumeral(numeral) ? finite(numeral.asFloat(), "a real") : notFinite("a real"));
    }

    double doubleReal() throws IOException {
        scanner.nextToken();
        return scanner.peekNumeral(numeral) ? finite(numeral.asDouble(), "a double_real") : notFinite("a double_real");
    }

    private double finite(double value, String type) throws IOException {
        if (Double.isInfinite(value)) {
            throw new Mismatch(scanner.peekWord() + " is too large for " + type);
        }
        scanner.takeWord();
        return value;
    }

    /** What one program prints, another can read. */
    private double notFinite(String type) throws IOException {
        double value = switch (word()) {
            case "inf", "+inf" -> Double.POSITIVE_INFINITY;
            case "-inf" -> Double.NEGATIVE_INFINITY;
            case "nan", "-nan" -> Double.NaN;
            default -> throw expected(type);
        };
        scanner.takeWord();
        return value;
    }

    boolean bool() throws IOException {
        boolean value = switch (word()) {
            case "t", "true" -> true;
            case "f", "false" -> false;
            default -> throw expected("a boolean (T or F)");
        };
        scanner.takeWord();
        return value;
    }

    /** The null type's one value is stored as false. */
    boolean nil() throws IOException {
        if (!word().equals("nil")) {
            throw expected("nil");
        }
        scanner.takeWord();
        return false;
    }

    byte character() throws IOException {
        expect('\'', "a character such as 'c'");
        if (scanner.peek(0) > 127) {
            throw new Mismatch("a character is one byte: write it in ASCII, or in octal as '\\351'");
        }
        int value = quoted('\'');
        if (scanner.peek(0) != '\'') {
            throw expected("' after one character");
        }
        scanner.take();
        return (byte) value;
    }

    /** Reads a string, at whose opening quote the scanner stands. */
    byte[] string() throws IOException {
        scanner.take();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        while (scanner.peek(0) != '"') {
            text.write(quoted('"'));
        }
        scanner.take();
        return text.toByteArray();
    }

    private int quoted(char quote) throws IOException {
        int first = onThisLine(quote);
        if (first != '\\') {
            return first;
        }
        if (atOctalDigit()) {
            return octal();
        }
        int escaped = onThisLine(quote);
        int known = "ntrfbNTRFB".indexOf(escaped);
        return known < 0 ? escaped : "\n\t\r\f\b".charAt(known % 5);
    }

    private int onThisLine(char quote) throws IOException {
        if (scanner.atLineEnd()) {
            throw new Mismatch("the line ends before the closing " + quote);
        }
        return scanner.take();
    }

    private int octal() throws IOException {
        int value = 0;
        for (int digits = 0; digits < 3 && atOctalDigit(); digits++) {
            value = value * 8 + scanner.take() - '0';
        }
        if (value > 255) {
            throw new Mismatch("\\" + Integer.toOctalString(value) + " is beyond the last character, \\377");
        }
        return value;
    }

    private boolean atOctalDigit() throws IOException {
        return scanner.peek(0) >= '0' && scanner.peek(0) <= '7';
    }

    private String word() throws IOException {
        scanner.nextToken();
        return scanner.peekWord().toLowerCase(Locale.ROOT);
    }

    /** Consumes a punctuation mark if it comes next. */
    boolean accept(char mark) throws IOException {
        boolean found = scanner.nextToken() == mark;
        if (found) {
            scanner.take();
        }
        return found;
    }

    void expect(char mark, String expected) throws IOException {
        if (!accept(mark)) {
            throw expected(expected);
        }
    }

    Mismatch expected(String what) throws IOException {
        String found = found();
        String hint = switch (scanner.peek(0)) {
            case ',', ';' -> "; blanks separate values, and the decimal mark is a point";
            case 0, 0xFE, 0xFF -> "; the input is not UTF-8 text";
            default -> slipIn(found);
        };
        return new Mismatch("expected " + what + ", but found " + found + hint);
    }

    private static String slipIn(String found) {
        if (found.contains("<U+0000>")) {
            return "; the input is not UTF-8 text";
        } else if (found.contains("<U+00A0>")) {
            return "; that is a non-breaking space: type a plain space";
        }
        return found.contains("<U+201") || found.contains("<U+2212>")
                ? "; that is a typographer's quote or dash: type a plain one"
                : "";
    }

    /** The token here, for a message. */
    String found() throws IOException {
        if (scanner.peek(0) == FibreScanner.END) {
            return "the end of the input";
        }
        String word = scanner.peekWord();
        String token = word.isEmpty() ? Character.toString(scanner.peek(0)) : word;
        return token.codePoints().mapToObj(FibreScalars::visible).collect(Collectors.joining("", "'", "'"));
    }

    /** A no-break space or a typographer's minus would look right if it were printed. */
    private static String visible(int code) {
        return code >= ' ' && code <= '~' ? Character.toString(code) : String.format(Locale.ROOT, "<U+%04X>", code);
    }
}
