package ropewalk.codegen.fortran;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import ropewalk.codegen.fortran.Listing.Line;
import ropewalk.fortran.syntax.Lines;
import ropewalk.fortran.syntax.Statement;
import ropewalk.source.Language;
import ropewalk.source.Span;

/** Writes new lines in the source form, the case and the indentation of a DO statement, which is their origin. */
final class Style {
    private static final int FREE_WIDTH = 100;
    private static final int DEEPEST_INDENT = 24;

    private final Span origin;
    private final boolean fixed;
    private final boolean upper;
    private final String indent;

    Style(Statement loop) {
        origin = loop.span();
        fixed = origin.source().language() == Language.FIXED_FORTRAN;
        upper = loop.body().span().text().startsWith("D");
        indent = " ".repeat(Math.max(fixed ? Lines.MARGIN : 0, Math.min(origin.column() - 1, DEEPEST_INDENT)));
    }

    List<Line> comment(String text) {
        String start = fixed ? "C" + indent.substring(1) : indent + "! ";
        return wrap(text, start, start, "");
    }

    /** Takes a sentinel such as "!$omp". */
    List<Line> directive(String sentinel, String text) {
        String start = (fixed ? "" : indent) + cased(sentinel);
        return wrap(cased(text), start + " ", start + "& ", fixed ? "" : " &");
    }

    List<Line> statement(String text) {
        return statement("", text);
    }

    List<Line> statement(String label, String text) {
        String start = label.isEmpty()
                ? indent
                : " ".repeat(Math.max(0, (fixed ? Lines.MARGIN : indent.length()) - label.length() - 1)) + label + " ";
        return wrap(
                cased(text),
                start,
                fixed ? "     &" + indent.substring(Lines.MARGIN - 2) : indent + "    ",
                fixed ? "" : " &");
    }

    private String cased(String text) {
        return upper ? text.toUpperCase(Locale.ROOT) : text;
    }

    /** Breaks at blanks. Fixed form ignores all past its edge, so there a long word is broken too. */
    private List<Line> wrap(String text, String first, String later, String mark) {
        List<Line> lines = new ArrayList<>();
        String start = first;
        String rest = text;
        int width = fixed ? Lines.WIDTH : FREE_WIDTH;
        while (start.length() + rest.length() > width && (fixed || rest.contains(" "))) {
            int room = width - start.length() - mark.length();
            int blank = rest.lastIndexOf(' ', room);
            int end = blank > 0 ? blank : fixed ? room : rest.indexOf(' ');
            lines.add(new Line(start + rest.substring(0, end) + mark, origin));
            rest = rest.substring(end).stripLeading();
            start = later;
        }
        lines.add(new Line(start + rest, origin));
        return lines;
    }
}
