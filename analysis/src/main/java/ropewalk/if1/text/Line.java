package ropewalk.if1.text;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/**
 * One line of an IF1 file: a letter or a brace, numbers, perhaps a text in quotes, then pragmas.
 *
 * @param name the {@code %na} pragma, unless it names one of OSC's temporaries, such as {@code #1}
 */
record Line(
        Span span,
        char kind,
        List<Integer> numbers,
        @Nullable String quoted,
        @Nullable String name) {
    private static final Pattern BLANKS = Pattern.compile("\\s+");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,9}");
    private static final Pattern NAME_PRAGMA = Pattern.compile("%na=(old-)?[A-Za-z]\\w*");

    /** Splits {@code text}, which is the line at {@code span} without the blanks around it. */
    static Line parse(Span span, String text) {
        if ("TXGINEL{}".indexOf(text.charAt(0)) < 0) {
            throw new CompileError(span, "this is not a line of IF1, which starts with one of T X G I N E L { } C");
        }
        // A string's own quotes are not escaped, so the text reaches from the first quote to the last.
        int open = text.indexOf('"');
        int close = text.lastIndexOf('"');
        if (open >= 0 && open == close) {
            throw new CompileError(span, "the closing quote is missing");
        }
        String fields = open < 0 ? text.substring(1) : text.substring(1, open) + " " + text.substring(close + 1);
        List<Integer> numbers = new ArrayList<>();
        String name = null;
        boolean inPragmas = false;
        for (String field : BLANKS.splitAsStream(fields).toList()) {
            inPragmas |= field.startsWith("%");
            if (NAME_PRAGMA.matcher(field).matches()) {
                name = field.substring("%na=".length());
            } else if (!inPragmas && NUMBER.matcher(field).matches()) {
                numbers.add(Integer.parseInt(field));
            } else if (!inPragmas && !field.isEmpty() && !(text.charAt(0) == '{' && field.equals("Compound"))) {
                throw new CompileError(span, "expected a number or a pragma, but found " + field);
            }
        }
        return new Line(span, text.charAt(0), numbers, open < 0 ? null : text.substring(open + 1, close), name);
    }

    /** Requires exactly these fields, of which only the last may be in quotes. */
    Line shaped(String fields) {
        boolean wantsText = fields.endsWith("\"");
        long count = BLANKS.splitAsStream(fields).count();
        if (wantsText != (quoted != null) || numbers.size() != count - (wantsText ? 1 : 0)) {
            throw error("expected " + kind + " " + fields.strip());
        }
        return this;
    }

    int number(int index) {
        if (index >= numbers.size()) {
            throw error("the line ends too soon");
        }
        return numbers.get(index);
    }

    String text() {
        return quoted == null ? "" : quoted;
    }

    CompileError error(String message) {
        return new CompileError(span, message);
    }
}
