package ropewalk.sisal.assist;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import ropewalk.sisal.syntax.Lexing;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.source.Edit;
import ropewalk.source.Source;

/** Indents as the samples do: dividers and {@code end} stand under the word that opened the block, the rest further in. */
public final class Indentation {
    private static final String SPACES = "  ";
    private static final Pattern RESULT = Pattern.compile("(?i)(old\\s+)?(value|array|stream)\\s+of\\b");
    private static final Set<Integer> UNFINISHED = Set.of(
            SisalLexer.ASSIGN,
            SisalLexer.PLUS,
            SisalLexer.MINUS,
            SisalLexer.TIMES,
            SisalLexer.DIVIDE,
            SisalLexer.JOIN,
            SisalLexer.AND,
            SisalLexer.OR);

    /** The text before the line, from the start of its outermost function: what is above that cannot matter. */
    private final String above;

    private final String line;
    private final int first;
    private final String step;
    private final Blocks blocks;

    private Indentation(String text, int start) {
        above = text.substring(text.lastIndexOf("\nfunction", start - 2) + 1, start);
        line = text.substring(start, Lines.end(text, start)).strip();
        first = Lexing.code(line).stream().findFirst().map(Token::getType).orElse(Token.EOF);
        step = step(text);
        blocks = new Blocks(new Source("", above));
    }

    /** A tab in a text that is indented with tabs, else two spaces. */
    public static String step(String text) {
        return text.contains("\n\t") ? "\t" : SPACES;
    }

    /** Replaces a selection, and the blanks around it, by a line end and the new line's indentation. */
    public static Edit newLine(String text, int from, int to) {
        int start = from;
        while (start > Lines.start(text, from) && Character.isWhitespace(text.charAt(start - 1))) {
            start--;
        }
        int end = Lines.skipBlanks(text, to);
        String broken = text.substring(0, start) + "\n" + text.substring(end);
        return new Edit(start, end, "\n" + new Indentation(broken, start + 1).wanted());
    }

    /** Moves the line at an offset under its block's opener, if it starts with a closer or a divider. */
    public static List<Edit> settle(String text, int offset) {
        Indentation indentation = new Indentation(text, Lines.start(text, offset));
        return indentation.blocks.innermost().filter(indentation::isMark).isPresent()
                ? reindent(text, offset, offset)
                : List.of();
    }

    /** Indents the selected lines afresh. */
    public static List<Edit> reindent(String text, int from, int to) {
        List<Edit> edits = new ArrayList<>();
        String edited = text;
        for (int start : Lines.selected(text, from, to)) {
            int moved = start + edited.length() - text.length();
            String present = text.substring(start, Lines.skipBlanks(text, start));
            String wanted = new Indentation(edited, moved).wanted();
            if (!wanted.equals(present)) {
                edits.add(new Edit(start, start + present.length(), wanted));
                edited = Edit.apply(edited, List.of(new Edit(moved, moved + present.length(), wanted)));
            }
        }
        return edits;
    }

    /** Moves the selected lines one step in. */
    public static List<Edit> indent(String text, int from, int to) {
        String step = step(text);
        return Lines.selected(text, from, to).stream()
                .map(start -> new Edit(start, start, step))
                .toList();
    }

    /** Moves the selected lines one step out, as far as they can go. */
    public static List<Edit> outdent(String text, int from, int to) {
        return Lines.selected(text, from, to).stream()
                .map(start -> new Edit(
                        start,
                        Math.min(
                                Lines.skipBlanks(text, start),
                                start + (text.startsWith(SPACES, start) ? SPACES.length() : 1)),
                        ""))
                .filter(edit -> edit.end() > edit.start())
                .toList();
    }

    private String wanted() {
        return blocks.innermost().map(this::inside).orElse("");
    }

    private boolean isMark(Blocks.Block block) {
        return block.isDividedBy(first)
                || first == SisalLexer.END
                || first == SisalLexer.CLOSE
                || first == SisalLexer.CLOSE_SQUARE;
    }

    private String inside(Blocks.Block block) {
        Token opener = block.opener();
        boolean bracket = !Lexing.isReservedWord(opener);
        int lineStart = Lines.start(above, opener.getStartIndex());
        String base = under(bracket ? Lines.skipBlanks(above, lineStart) : opener.getStartIndex());
        if (isMark(block)) {
            return base;
        }
        Token mark = block.marks.get(block.marks.size() - 1);
        boolean lists = bracket
                || mark.getType() == SisalLexer.LET
                || mark.getType() == SisalLexer.INITIAL
                || mark.getType() == SisalLexer.REPEAT
                || (mark.getType() == SisalLexer.RETURNS && RESULT.matcher(line).lookingAt());
        List<Token> tokens = blocks.tokens();
        String indentation = tokens.stream()
                .filter(token ->
                        lists && token.getLine() == mark.getLine() && token.getStartIndex() > mark.getStartIndex())
                .findFirst()
                .map(token -> under(token.getStartIndex()))
                .orElse(base + step);
        boolean continues = UNFINISHED.contains(first)
                || UNFINISHED.contains(tokens.get(tokens.size() - 1).getType());
        return continues && !bracket ? indentation + step : indentation;
    }

    /** The blanks that lead up to the column of an offset. Tabs are kept, so that it holds at any tab width. */
    private String under(int offset) {
        return above.substring(Lines.start(above, offset), offset).replaceAll("[^\t]", " ");
    }
}
