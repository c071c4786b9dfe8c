package ropewalk.sisal.syntax;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.IntervalSet;
import ropewalk.sisal.syntax.SisalParser.DefinitionsContext;
import ropewalk.sisal.syntax.SisalParser.HeaderContext;
import ropewalk.source.Diagnostic;
import ropewalk.source.Prose;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Words one syntax error. */
final class SyntaxMessage {
    private final Source source;
    private final TokenStream tokens;
    private final ParserRuleContext rule;
    private final Token found;
    private final IntervalSet expected;

    SyntaxMessage(Source source, Parser parser, RecognitionException error) {
        this.source = source;
        this.tokens = parser.getTokenStream();
        this.rule = parser.getContext();
        this.found = error.getOffendingToken();
        // When the second token of a decision is at fault, ANTLR knows only what the first could have been.
        boolean lookedAhead = error instanceof NoViableAltException choice
                && choice.getStartToken().getTokenIndex() != found.getTokenIndex();
        this.expected = lookedAhead ? new IntervalSet() : error.getExpectedTokens();
        tokens.seek(found.getTokenIndex());
    }

    Diagnostic diagnostic() {
        Token previous = tokens.LT(-1);
        if (previous != null && lacksSemicolon()) {
            return Diagnostic.error(
                    span(previous), "expected ';' after this, before the definition of " + quoted(found));
        }
        Token place = found.getType() == Token.EOF && previous != null ? previous : found;
        return Diagnostic.error(span(place), lexicalFault().or(this::habit).orElseGet(this::expectation));
    }

    private boolean lacksSemicolon() {
        boolean afterDefinitions = rule.getChildCount() > 0 && endsInDefinitions(rule);
        return afterDefinitions
                && found.getType() == SisalLexer.NAME
                && new IntervalSet(SisalLexer.ASSIGN, SisalLexer.COLON, SisalLexer.COMMA).contains(tokens.LA(2));
    }

    private static boolean endsInDefinitions(ParserRuleContext context) {
        return context instanceof DefinitionsContext
                || (context.getChild(context.getChildCount() - 1) instanceof ParserRuleContext last
                        && endsInDefinitions(last));
    }

    private Optional<String> lexicalFault() {
        return Optional.ofNullable(
                switch (found.getType()) {
                    case SisalLexer.UNCLOSED_STRING -> "this string has no closing \" on its line";
                    case SisalLexer.UNCLOSED_CHAR -> "this character constant has no closing ' on its line";
                    case SisalLexer.STRAY -> stray(source.text().codePointAt(found.getStartIndex()));
                    default -> null;
                });
    }

    private static String stray(int character) {
        String shown = character > ' ' && character < 127
                ? "'" + Character.toString(character) + "'"
                : String.format(Locale.ROOT, "the character U+%04X", character);
        return shown + " has no meaning in SISAL"
                + switch (character) {
                    case '!' -> "; 'not' is written ~ and 'not equal' is written ~=";
                    case '^' -> "; a power is written exp(x, y)";
                    case '#' -> "; a comment starts with %, and there is no preprocessor";
                    case '_' -> " at the start of a name";
                    default -> "";
                };
    }

    /** Recognises what is right in other languages. */
    private Optional<String> habit() {
        int type = found.getType();
        int before = tokens.LT(-1) == null ? Token.INVALID_TYPE : tokens.LA(-1);
        String advice = null;
        if (type == SisalLexer.EQUAL && expected.contains(SisalLexer.ASSIGN)) {
            advice = "a name is defined with ':=', not '='";
        } else if (type == SisalLexer.EQUAL && before == SisalLexer.EQUAL) {
            advice = "equality is written '=', not '=='";
        } else if (type == SisalLexer.GREATER && before == SisalLexer.LESS) {
            advice = "'not equal' is written '~=', not '<>'";
        } else if (type == SisalLexer.AND && before == SisalLexer.AND) {
            advice = "'and' is written '&', not '&&'";
        } else if (type == SisalLexer.TIMES && before == SisalLexer.TIMES) {
            advice = "a power is written exp(x, y), not with '**'";
        } else if (type == SisalLexer.PERIOD && tokens.LA(2) == SisalLexer.WHOLE) {
            advice = "a number must start with a digit: write 0." + tokens.LT(2).getText();
        } else if (type == SisalLexer.END && expected.contains(SisalLexer.ELSE)) {
            advice = "this 'if' needs an 'else', because it must have a value either way";
        } else if (type == SisalLexer.COMMA && rule instanceof HeaderContext && expected.contains(SisalLexer.RETURNS)) {
            advice = "groups of parameters are separated by ';', not ','";
        } else if (expected.contains(SisalLexer.DEFINE)) {
            advice = "a file starts with 'define' and the functions that it offers, as in 'define main'";
        } else if (isReservedName()) {
            advice = quoted(found) + " is a reserved word and cannot be used as a name";
        }
        return Optional.ofNullable(advice);
    }

    private boolean isReservedName() {
        boolean defined = tokens.LA(2) == SisalLexer.ASSIGN;
        boolean nameIsDue = expected.size() == 1 && expected.contains(SisalLexer.NAME);
        boolean declared = tokens.LA(2) == SisalLexer.COLON || tokens.LA(2) == SisalLexer.COMMA;
        return Lexing.isReservedWord(found)
                && (defined
                        || (nameIsDue && (declared || tokens.LA(2) == SisalLexer.OPEN))
                        || (declared && rule instanceof HeaderContext));
    }

    private String expectation() {
        if (expected.isNil()) {
            return "did not expect " + quoted(found) + " after " + quoted(tokens.LT(-1));
        }
        Token opener = rule.getStart();
        boolean closing =
                expected.contains(SisalLexer.END) || (tokens.LA(-1) == SisalLexer.END && expected.size() == 1);
        if (closing) {
            String word = opener.getText().toLowerCase(Locale.ROOT);
            String instead = expected.contains(SisalLexer.END) || found.getType() == Token.EOF
                    ? quoted(found)
                    : "'end " + span(found).text() + "'";
            return "expected 'end " + word + "' to close the '" + word + "' of line "
                    + span(opener).line() + ", but found " + instead;
        }
        return "expected " + alternatives() + ", but found " + quoted(found);
    }

    private String alternatives() {
        if (expected.contains(SisalLexer.WHOLE)) {
            return "an expression";
        }
        if (expected.contains(SisalLexer.BOOLEAN)) {
            return "a type";
        }
        if (expected.contains(Token.EOF)) {
            return "'function', 'type', 'global' or 'forward'";
        }
        if (expected.contains(SisalLexer.VALUE)) {
            return "'value of', 'array of' or 'stream of'";
        }
        List<String> words = expected.toList().stream()
                .map(type -> type == SisalLexer.NAME ? "a name" : SisalLexer.VOCABULARY.getLiteralName(type))
                .toList();
        return Prose.list(words, "or");
    }

    private String quoted(Token token) {
        return switch (token.getType()) {
            case Token.EOF -> "the end of the file";
            case SisalLexer.CHAR, SisalLexer.STRING -> span(token).text();
            default -> "'" + span(token).text() + "'";
        };
    }

    private Span span(Token token) {
        return Lexing.span(source, token, token);
    }
}
