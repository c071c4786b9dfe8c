package ropewalk.fortran;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import ropewalk.fortran.syntax.FortranLexer;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Lines;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Statement;
import ropewalk.fortran.syntax.Terms;
import ropewalk.source.Language;
import ropewalk.source.Lexeme;
import ropewalk.source.Lexeme.Kind;
import ropewalk.source.Source;

/** Cuts Fortran into the pieces that an editor colours. A word is a keyword only where its statement makes it one. */
public final class FortranTokens {
    private static final Set<String> WITHIN_STATEMENTS = Set.of(
            "then",
            "while",
            "concurrent",
            "default",
            "none",
            "only",
            "result",
            "in",
            "out",
            "inout",
            "intent",
            "dimension",
            "parameter",
            "allocatable",
            "pointer",
            "target",
            "save",
            "optional",
            "external");

    private final List<Lexeme> lexemes = new ArrayList<>();

    private FortranTokens() {}

    /** The pieces of any text, in order. Blanks, marks of continuation and stray characters belong to none. */
    public static List<Lexeme> of(String text, Language form) {
        Lines lines = new Lines(new Source("text." + form.extensions().get(0), text));
        FortranTokens tokens = new FortranTokens();
        lines.comments()
                .forEach(comment -> tokens.lexemes.add(new Lexeme(Kind.COMMENT, comment.start(), comment.end())));
        for (Statement statement : Statement.of(lines)) {
            tokens.add(Kind.NUMBER, statement.label());
            tokens.add(Kind.NAME, statement.construct());
            tokens.statement(statement);
        }
        tokens.lexemes.sort(Comparator.comparingInt(Lexeme::start));
        return tokens.lexemes;
    }

    private void statement(Statement statement) {
        Keyword keyword = statement.keyword();
        Phrase rest = keyword(keyword, statement.body());
        if (keyword == Keyword.DO || (keyword.isType() && rest.startsWith("*"))) {
            Phrase number = rest.without("*").digits();
            add(Kind.NUMBER, number);
            rest = rest.without("*").from(number.length());
        }
        // The words of a header run together, as in PURE REAL FUNCTION F.
        while (keyword.isPrefix() || keyword.isType() || keyword == Keyword.IMPLICIT) {
            Keyword next = Keyword.starting(rest);
            boolean header = next == Keyword.FUNCTION || next == Keyword.SUBROUTINE || next.isPrefix();
            keyword = header || (next.isType() && !keyword.isType()) ? next : Keyword.UNKNOWN;
            rest = keyword(keyword, rest);
        }
        Statement inner = statement.guarded().orElse(null);
        if (inner != null) {
            operands(rest.slice(0, rest.length() - inner.body().length()), false);
            operands(keyword(inner.keyword(), inner.body()), false);
        } else {
            operands(rest, keyword != Keyword.ASSIGNMENT && keyword != Keyword.CALL);
        }
    }

    private Phrase keyword(Keyword keyword, Phrase phrase) {
        Phrase rest = keyword.after(phrase);
        add(keyword.isType() ? Kind.TYPE : Kind.KEYWORD, phrase.slice(0, phrase.length() - rest.length()));
        return rest;
    }

    private void operands(Phrase phrase, boolean hasKeywords) {
        for (Token token : Terms.tokens(phrase)) {
            int end = token.getStopIndex() + 1;
            String text = token.getText();
            Kind kind = switch (token.getType()) {
                case FortranLexer.NAME -> {
                    if (hasKeywords && WITHIN_STATEMENTS.contains(text)) {
                        yield Kind.KEYWORD;
                    }
                    yield phrase.text().startsWith("(", end) && Intrinsics.isKnown(text) ? Kind.BUILT_IN : Kind.NAME;
                }
                case FortranLexer.NUMBER, FortranLexer.BITS -> Kind.NUMBER;
                case FortranLexer.STRING -> Kind.STRING;
                case FortranLexer.LOGICAL -> Kind.KEYWORD;
                default -> Kind.OPERATOR;
            };
            if (token.getType() != FortranLexer.STRAY) {
                add(kind, phrase.slice(token.getStartIndex(), end));
            }
        }
    }

    /** A piece for each run of characters that are next to each other in the text. */
    private void add(Kind kind, Phrase phrase) {
        int start = 0;
        for (int i = 1; i <= phrase.length(); i++) {
            if (i == phrase.length() || phrase.offset(i) > phrase.offset(i - 1) + 1) {
                lexemes.add(new Lexeme(kind, phrase.offset(start), phrase.offset(i - 1) + 1));
                start = i;
            }
        }
    }
}
