package ropewalk.workbench.assist;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ropewalk.sisal.assist.Comments;
import ropewalk.sisal.assist.Indentation;
import ropewalk.sisal.assist.Lines;
import ropewalk.source.Edit;
import ropewalk.source.Language;
import ropewalk.source.Source;

/** Indents and comments C, Fortran and the loop language. A line is placed against the one above, so the file's style is kept. */
final class ImperativeLayout {
    private static final String FIXED_MARGIN = " ".repeat(6);

    private final Source source;
    private final BareCode code;
    private final int[] depths;
    private final String step;

    private ImperativeLayout(Source source) {
        this.source = source;
        code = BareCode.of(source);
        depths = Nesting.of(code);
        step = findStep();
    }

    /** Replaces a selection, and the blanks after it, by a line end and the new line's indentation. */
    static Edit newLine(Source source, int from, int to) {
        String text = source.text();
        int start = Lines.start(text, from)
                + text.substring(Lines.start(text, from), from).stripTrailing().length();
        int end = Lines.skipBlanks(text, to);
        String head = text.substring(0, start) + "\n";
        // In fixed form the first columns have a meaning, so the rest of the line is tried out beyond them.
        ImperativeLayout broken =
                new ImperativeLayout(new Source(source.name(), head + FIXED_MARGIN + text.substring(end)));
        return new Edit(start, end, "\n" + broken.wanted(broken.source.lineAt(head.length()), Map.of()));
    }

    /** Moves the line at an offset to its place if it starts with a word or a brace that ends or divides a block. */
    static List<Edit> settle(Source source, int offset) {
        String line = source.text().substring(Lines.start(source.text(), offset), offset);
        return line.matches(
                        "(?is)\\s*([{}]|else\\b|end\\s*(do|if|select|subroutine|function|program|module)?\\b|contains\\b).*")
                ? reindent(source, offset, offset)
                : List.of();
    }

    static List<Edit> reindent(Source source, int from, int to) {
        ImperativeLayout layout = new ImperativeLayout(source);
        Map<Integer, String> moved = new HashMap<>();
        List<Edit> edits = new ArrayList<>();
        for (int start : Lines.selected(source.text(), from, to)) {
            int line = source.lineAt(start);
            if (layout.isCode(line)) {
                String wanted = layout.wanted(line, moved);
                moved.put(line, wanted);
                if (!wanted.equals(layout.indentation(line))) {
                    edits.add(new Edit(start, Lines.skipBlanks(source.text(), start), wanted));
                }
            }
        }
        return edits;
    }

    static List<Edit> toggleComment(Source source, int from, int to) {
        String text = source.text();
        if (source.language() != Language.FIXED_FORTRAN) {
            return Comments.toggle(text, from, to, source.language().isFortran() ? "!" : "//");
        }
        List<Integer> starts = Lines.selected(text, from, to);
        boolean comments =
                starts.stream().allMatch(start -> start < text.length() && "Cc*!".indexOf(text.charAt(start)) >= 0);
        // A C stands in the place of a blank, while the sign that is added here pushes the line along.
        return starts.stream()
                .map(start -> comments
                        ? new Edit(start, start + 1, text.charAt(start) == '!' ? "" : " ")
                        : new Edit(start, start, "!"))
                .toList();
    }

    private String wanted(int line, Map<Integer, String> moved) {
        String margin = source.language() == Language.FIXED_FORTRAN ? FIXED_MARGIN : "";
        int above = codeAbove(line);
        if (above == 0) {
            return margin;
        }
        String base = moved.getOrDefault(above, indentation(above));
        int deeper = depths[line - 1] == Nesting.FIXED ? 0 : depths[line - 1] - depths[above - 1];
        String wanted = deeper >= 0
                ? base + step.repeat(deeper)
                : base.substring(0, Math.max(0, base.length() + deeper * step.length()));
        return wanted.length() < margin.length() && !wanted.contains("\t") ? margin : wanted;
    }

    /** The first step inwards that the file takes. */
    private String findStep() {
        return IntStream.rangeClosed(1, depths.length)
                .filter(this::isCode)
                .filter(line -> codeAbove(line) > 0 && depths[line - 1] == depths[codeAbove(line) - 1] + 1)
                .filter(line -> indentation(line).length()
                                > indentation(codeAbove(line)).length()
                        && !indentation(line).equals(FIXED_MARGIN))
                .mapToObj(line ->
                        indentation(line).substring(indentation(codeAbove(line)).length()))
                .findFirst()
                .orElse(Indentation.step(source.text()));
    }

    private int codeAbove(int line) {
        int above = line - 1;
        while (above > 0 && !isCode(above)) {
            above--;
        }
        return above;
    }

    private boolean isCode(int line) {
        return line <= source.lineCount()
                && depths[line - 1] != Nesting.FIXED
                && !code.text()
                        .substring(source.line(line).start(), source.line(line).end())
                        .isBlank();
    }

    private String indentation(int line) {
        int start = source.line(line).start();
        return source.text().substring(start, Lines.skipBlanks(source.text(), start));
    }
}
