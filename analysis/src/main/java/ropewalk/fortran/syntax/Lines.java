package ropewalk.fortran.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import ropewalk.source.Diagnostic;
import ropewalk.source.Language;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Joins and splits the lines of either source form into statements. It accepts any text, and lists what is wrong. */
public final class Lines {
    /** The columns of fixed form that hold the label and the mark of continuation. */
    public static final int MARGIN = 6;

    /** The last column of fixed form that counts. */
    public static final int WIDTH = 72;

    private static final int LONGEST_STATEMENT = 100_000;
    private static final Pattern CODE = Pattern.compile("[-+*/(),=]");

    private final Source source;
    private final String text;
    private final List<Phrase> phrases = new ArrayList<>();
    private final List<Span> comments = new ArrayList<>();
    private final List<Diagnostic> problems = new ArrayList<>();
    private final StringBuilder pending = new StringBuilder();
    private IntStream.Builder offsets = IntStream.builder();
    private int past;
    private char quote;
    private boolean continues;

    public Lines(Source source) {
        this.source = source;
        this.text = source.text();
        for (int number = 1; number <= source.lineCount(); number++) {
            Span line = source.line(number);
            if (line.text().stripTrailing().indexOf('\r') >= 0) {
                // A comment would otherwise swallow the lines that follow it.
                problems.add(Diagnostic.error(line, "the end of this line cannot be found"));
            } else if (text.startsWith("#", line.start())) {
                problems.add(
                        Diagnostic.error(line, "Fortran is read as it is; run the preprocessor on this file first"));
            } else if (source.language() == Language.FIXED_FORTRAN) {
                fixed(line.start(), line.end());
            } else {
                free(line.start(), line.end());
            }
        }
        if (continues) {
            problem(past, past, "the file ends in the middle of a statement");
        }
        finish();
    }

    /** The statements, each with its label first. */
    public List<Phrase> phrases() {
        return phrases;
    }

    public List<Span> comments() {
        return comments;
    }

    public List<Diagnostic> problems() {
        return problems;
    }

    private void free(int start, int end) {
        int first = skipBlanks(start, end);
        if (first == end || text.charAt(first) == '!') {
            comment(first, end);
            return;
        }
        boolean marked = continues && text.charAt(first) == '&';
        continues = false;
        scan(marked ? first + 1 : first, end, end, true);
        if (!continues) {
            finish();
        }
    }

    private void fixed(int start, int end) {
        int first = skipBlanks(start, end);
        int tab = text.substring(start, Math.min(start + MARGIN, end)).indexOf('\t');
        int mark = tab >= 0 ? start + tab + 1 : start + MARGIN - 1;
        if (first == end
                || (tab < 0 && first >= start + WIDTH)
                || "cC*".indexOf(text.charAt(start)) >= 0
                || (text.charAt(first) == '!' && (tab >= 0 || first != mark))) {
            comment(first, end);
            return;
        }
        char marker = mark < end ? text.charAt(mark) : ' ';
        boolean continuation = marker != '0' && (tab >= 0 ? Phrase.isDigit(marker) : marker != ' ');
        if (!continuation) {
            finish();
        }
        for (int i = start; i < Math.min(mark, end); i++) {
            if (Phrase.isDigit(text.charAt(i)) && !continuation) {
                append(text.charAt(i), i);
            } else if (!isBlank(text.charAt(i))) {
                problem(i, end, "in fixed form a statement starts in column 7; a file in free form ends in .f90");
                return;
            }
        }
        int body = tab >= 0 && !continuation ? mark : mark + 1;
        int limit = body + WIDTH - MARGIN;
        if (scan(body, Math.min(limit, end), end, false) && limit < end) {
            pastTheEdge(new Span(source, limit, end));
        }
        // A string that goes on in the next line takes in the blanks up to the edge.
        for (int column = end; quote != 0 && column < limit; column++) {
            append(' ', end - 1);
        }
    }

    private void pastTheEdge(Span ignored) {
        comment(ignored.start(), ignored.end());
        if (!ignored.text().strip().startsWith("!")
                && CODE.matcher(ignored.text()).find()) {
            problems.add(Diagnostic.warning(ignored, "this is past column 72, so fixed form ignores it"));
        }
    }

    /** Takes in the code of one line, and tells whether it ran to {@code limit} with no comment. */
    private boolean scan(int start, int limit, int end, boolean free) {
        for (int i = start; i < limit; i++) {
            char c = text.charAt(i);
            if (free && c == '&' && endsLine(i + 1, end)) {
                continues = true;
                comment(skipBlanks(i + 1, end), end);
                return false;
            } else if (quote != 0) {
                append(c, i);
                quote = c == quote ? 0 : quote;
            } else if (c == '!') {
                comment(i, end);
                return false;
            } else if (c == ';') {
                finish();
            } else if (!isBlank(c)) {
                append(c >= 'A' && c <= 'Z' ? Character.toLowerCase(c) : c, i);
                quote = c == '\'' || c == '"' ? c : 0;
            }
        }
        return true;
    }

    private boolean endsLine(int start, int end) {
        int next = skipBlanks(start, end);
        return next == end || (quote == 0 && text.charAt(next) == '!');
    }

    private void append(char c, int offset) {
        pending.append(c);
        offsets.add(offset);
        past = offset + 1;
    }

    private void finish() {
        if (!pending.isEmpty()) {
            Phrase phrase = new Phrase(
                    source, pending.toString(), offsets.add(past).build().toArray(), 0);
            if (phrase.length() > LONGEST_STATEMENT) {
                problems.add(Diagnostic.error(
                        phrase.span(), "this statement has more than " + LONGEST_STATEMENT + " characters"));
            } else {
                phrases.add(phrase);
            }
            pending.setLength(0);
            offsets = IntStream.builder();
        }
        quote = 0;
    }

    private void comment(int start, int end) {
        if (start < end) {
            comments.add(new Span(source, start, end));
        }
    }

    private void problem(int start, int end, String message) {
        problems.add(Diagnostic.error(new Span(source, start, end), message));
    }

    private int skipBlanks(int start, int end) {
        int next = start;
        while (next < end && isBlank(text.charAt(next))) {
            next++;
        }
        return next;
    }

    private static boolean isBlank(char c) {
        return c == ' ' || c == '\t' || c == '\f' || c == '\r';
    }
}
