package ropewalk.workbench.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ropewalk.sisal.SisalTokens;

/** Cuts the text of a language into pieces, each named by a style class. */
public enum Syntax {
    SISAL,
    IF1,
    JAVA;

    /** A styled range of characters. */
    public record Piece(int start, int end, String style) {}

    private static final List<String> GROUPS = List.of("comment", "string", "keyword", "type", "number");
    private static final Pattern IF1_PIECES = Pattern.compile(
            "(?m)(?<comment>^C.*|%\\w\\w=\\S*)|(?<string>\".*\")|(?<keyword>^[XGI{}])|(?<type>^[TNEL])|(?<number>\\b\\d+\\b)");
    private static final Pattern JAVA_PIECES = Pattern.compile("(?<comment>//.*|(?s:/\\*.*?\\*/))"
            + "|(?<string>\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+')"
            + "|(?<keyword>\\b(?:break|case|catch|class|continue|default|do|else|extends|false|final|finally|for|if"
            + "|implements|import|instanceof|new|null|package|private|public|record|return|static|switch|this|throw"
            + "|true|try|while)\\b|@\\w+)"
            + "|(?<type>\\b(?:boolean|byte|char|double|float|int|long|var|void|[A-Z]\\w*[a-z]\\w*)\\b)"
            + "|(?<number>\\b\\d[\\w.]*)");

    public static Syntax ofFile(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".if1") ? IF1 : SISAL;
    }

    /** Slow enough on a long text to belong on a background thread. */
    public Highlighted highlight(String text) {
        return new Highlighted(text, Highlighted.spans(pieces(text), text.length()));
    }

    private List<Piece> pieces(String text) {
        if (this == SISAL) {
            return SisalTokens.of(text).stream()
                    .map(lexeme -> new Piece(
                            lexeme.start(),
                            lexeme.end(),
                            lexeme.kind().name().toLowerCase(Locale.ROOT).replace('_', '-')))
                    .toList();
        }
        Matcher matcher = (this == IF1 ? IF1_PIECES : JAVA_PIECES).matcher(text);
        List<Piece> pieces = new ArrayList<>();
        while (matcher.find()) {
            GROUPS.stream()
                    .filter(group -> matcher.start(group) >= 0)
                    .forEach(group -> pieces.add(new Piece(matcher.start(), matcher.end(), group)));
        }
        return pieces;
    }
}
