package ropewalk.workbench.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ropewalk.c.CTokens;
import ropewalk.fortran.FortranTokens;
import ropewalk.looplanguage.LoopTokens;
import ropewalk.sisal.SisalTokens;
import ropewalk.source.Language;
import ropewalk.source.Lexeme;
import ropewalk.source.Source;

/** Cuts the text of a language into pieces, each named by a style class. */
public enum Syntax {
    SISAL,
    IF1,
    JAVA,
    C,
    FIXED_FORTRAN,
    FREE_FORTRAN,
    LOOP;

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
        return name.endsWith(".java")
                ? JAVA
                : valueOf(new Source(name, "").language().name());
    }

    /** Slow enough on a long text to belong on a background thread. */
    public Highlighted highlight(String text) {
        return new Highlighted(text, Highlighted.spans(pieces(text), text.length()));
    }

    public List<Piece> pieces(String text) {
        return switch (this) {
            case SISAL -> styled(SisalTokens.of(text));
            case C -> styled(CTokens.of(text));
            case FIXED_FORTRAN, FREE_FORTRAN -> styled(FortranTokens.of(text, Language.valueOf(name())));
            case LOOP -> styled(LoopTokens.of(text));
            case IF1, JAVA -> matched(text);
        };
    }

    private static List<Piece> styled(List<Lexeme> lexemes) {
        return lexemes.stream()
                .map(lexeme -> new Piece(
                        lexeme.start(),
                        lexeme.end(),
                        lexeme.kind().name().toLowerCase(Locale.ROOT).replace('_', '-')))
                .toList();
    }

    private List<Piece> matched(String text) {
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
