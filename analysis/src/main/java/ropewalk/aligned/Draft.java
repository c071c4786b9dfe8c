package ropewalk.aligned;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import ropewalk.parsing.ParseTrees;
import ropewalk.sisal.syntax.Lexing;
import ropewalk.sisal.syntax.ParsedFile;
import ropewalk.source.Edit;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** A file and the changes to be made to it. All other text stays as it is. */
final class Draft {

    private final Source source;
    private final Set<String> takenNames;
    private final List<Edit> edits = new ArrayList<>();

    Draft(ParsedFile file) {
        this.source = file.source();
        this.takenNames = ParseTrees.all(file.unit(), TerminalNode.class).stream()
                .map(Syntax::key)
                .collect(Collectors.toSet());
    }

    Span span(ParserRuleContext piece) {
        return Lexing.span(source, piece.getStart(), piece.getStop());
    }

    /** The first of {@code stem_1}, {@code stem_2} and so on that the file does not have. */
    String freshName(String stem) {
        int number = 1;
        while (!takenNames.add(stem.toLowerCase(Locale.ROOT) + "_" + number)) {
            number++;
        }
        return stem + "_" + number;
    }

    void replace(ParserRuleContext piece, String text) {
        edits.add(new Edit(span(piece).start(), span(piece).end(), text));
    }

    void append(ParserRuleContext piece, String text) {
        insert(span(piece).end(), text);
    }

    /** Puts lines above and below a piece, where that starts, and moves the piece one step to the right. */
    void surround(ParserRuleContext piece, List<String> above, String below) {
        Span span = span(piece);
        String before = source.text().substring(source.line(span.line()).start(), span.start());
        String newLine = (source.text().contains("\r\n") ? "\r\n" : "\n") + before.replaceAll("[^\t]", " ");
        insert(span.start(), String.join(newLine, above) + newLine + RecipeWriter.INDENT);
        for (int number = span.line() + 1; number <= source.lineAt(span.end() - 1); number++) {
            Span line = source.line(number);
            if (!line.text().isBlank()) {
                insert(line.end() - line.text().stripLeading().length(), RecipeWriter.INDENT);
            }
        }
        insert(span.end(), newLine + below);
    }

    private void insert(int offset, String text) {
        edits.add(new Edit(offset, offset, text));
    }

    String text() {
        List<Edit> kept = new ArrayList<>();
        int done = 0;
        for (Edit edit : edits.stream()
                .sorted(Comparator.comparingInt(Edit::start).thenComparingInt(Edit::end))
                .toList()) {
            // An edit within text that has been replaced has nothing left to change.
            if (edit.start() >= done) {
                kept.add(edit);
                done = edit.end();
            }
        }
        return Edit.apply(source.text(), kept);
    }
}
