package ropewalk.sisal.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.IntervalSet;
import ropewalk.sisal.syntax.SisalParser.DefinitionContext;
import ropewalk.sisal.syntax.SisalParser.FunctionContext;
import ropewalk.sisal.syntax.SisalParser.UnitContext;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;

/**
 * Goes on after a syntax error only where the next error is sure to be a new one: after the innermost definition or
 * function whose end can still be told. It never guesses at a missing or surplus token.
 */
final class Recovery extends DefaultErrorStrategy {
    private static final IntervalSet OPENERS = new IntervalSet(
            SisalLexer.OPEN, SisalLexer.OPEN_SQUARE, SisalLexer.LET, SisalLexer.IF, SisalLexer.FOR, SisalLexer.TAGCASE);
    private static final IntervalSet AFTER_DEFINITION = new IntervalSet(
            SisalLexer.SEMICOLON,
            SisalLexer.IN,
            SisalLexer.RETURNS,
            SisalLexer.WHILE,
            SisalLexer.UNTIL,
            SisalLexer.REPEAT);
    private static final IntervalSet ITEM_STARTS =
            new IntervalSet(SisalLexer.TYPE, SisalLexer.GLOBAL, SisalLexer.FORWARD, SisalLexer.FUNCTION, Token.EOF);

    private final Source source;
    private final List<Diagnostic> errors = new ArrayList<>();
    private int reportedIndex = -1;

    Recovery(Source source) {
        this.source = source;
    }

    List<Diagnostic> errors() {
        return errors;
    }

    @Override
    public void sync(Parser parser) {}

    @Override
    public Token recoverInline(Parser parser) {
        throw new InputMismatchException(parser);
    }

    @Override
    public void reportError(Parser parser, RecognitionException error) {
        // Each rule that passes an error on reports it again.
        if (error.getOffendingToken().getTokenIndex() > reportedIndex) {
            reportedIndex = error.getOffendingToken().getTokenIndex();
            errors.add(new SyntaxMessage(source, parser, error).diagnostic());
        }
    }

    @Override
    public void recover(Parser parser, RecognitionException error) {
        ParserRuleContext rule = parser.getContext();
        if (rule instanceof UnitContext) {
            return;
        }
        TokenStream tokens = parser.getTokenStream();
        boolean resumed = false;
        if (rule instanceof DefinitionContext) {
            resumed = skipDefinition(tokens, rule);
        } else if (rule.getParent() instanceof UnitContext) {
            resumed = rule instanceof FunctionContext
                    ? skipFunction(tokens, rule.getStart()) || isUnclosed(tokens, error)
                    : skipToNextItem(tokens, rule.getStart());
        }
        if (!resumed) {
            throw error;
        }
    }

    /** Finds the end of a definition, provided that the brackets and {@code end}s of its function's body match. */
    private boolean skipDefinition(TokenStream tokens, ParserRuleContext definition) {
        ParserRuleContext body = definition;
        while (!(body.getParent() instanceof FunctionContext)) {
            body = body.getParent();
        }
        boolean found = skipBalanced(tokens, body, type -> type == SisalLexer.END)
                && tokens.LA(2) == SisalLexer.FUNCTION
                && skipBalanced(tokens, definition, AFTER_DEFINITION::contains);
        // A reserved word that was meant as a name ends nothing.
        int least = tokens.LA(1) == SisalLexer.SEMICOLON ? reportedIndex : reportedIndex + 1;
        if (!found || tokens.index() < least) {
            return false;
        }
        // If the parser cannot go on from here after all, that is no new error.
        reportedIndex = tokens.index();
        return true;
    }

    /** Moves from the start of a rule to the first stop outside all brackets, and tells whether they matched. */
    private static boolean skipBalanced(TokenStream tokens, ParserRuleContext rule, IntPredicate stops) {
        Deque<Integer> open = new ArrayDeque<>();
        for (tokens.seek(rule.getStart().getTokenIndex()); tokens.LA(1) != Token.EOF; tokens.consume()) {
            int type = tokens.LA(1);
            if (open.isEmpty() && stops.test(type)) {
                return true;
            }
            int closed = switch (type) {
                case SisalLexer.CLOSE -> SisalLexer.OPEN;
                case SisalLexer.CLOSE_SQUARE -> SisalLexer.OPEN_SQUARE;
                case SisalLexer.END -> tokens.LA(2);
                default -> Token.INVALID_TYPE;
            };
            if (OPENERS.contains(type)) {
                open.push(type);
            } else if (closed != Token.INVALID_TYPE && (open.isEmpty() || open.pop() != closed)) {
                return false;
            } else if (type == SisalLexer.END) {
                tokens.consume();
            }
        }
        return false;
    }

    private boolean skipFunction(TokenStream tokens, Token start) {
        int open = 0;
        int previous = Token.INVALID_TYPE;
        for (tokens.seek(start.getTokenIndex()); tokens.LA(1) != Token.EOF; tokens.consume()) {
            if (tokens.LA(1) == SisalLexer.FUNCTION && previous != SisalLexer.FORWARD) {
                open += previous == SisalLexer.END ? -1 : 1;
            }
            if (open == 0) {
                tokens.consume();
                return tokens.index() > reportedIndex && startsItem(tokens);
            }
            previous = tokens.LA(1);
        }
        return false;
    }

    /** Whether a function merely lacks its {@code end function}, so that the next one starts at the error. */
    private static boolean isUnclosed(TokenStream tokens, RecognitionException error) {
        tokens.seek(error.getOffendingToken().getTokenIndex());
        return error.getCtx() instanceof FunctionContext
                && tokens.LA(1) == SisalLexer.FUNCTION
                && tokens.LA(2) == SisalLexer.NAME
                && tokens.LA(3) == SisalLexer.OPEN
                && (tokens.LA(4) == SisalLexer.RETURNS || declares(tokens));
    }

    /** Tells a header from a call, by the colon after the first names in its parentheses. */
    private static boolean declares(TokenStream tokens) {
        int ahead = 5;
        while (tokens.LA(ahead) == SisalLexer.COMMA) {
            ahead += 2;
        }
        return tokens.LA(ahead) == SisalLexer.COLON;
    }

    private boolean skipToNextItem(TokenStream tokens, Token start) {
        tokens.seek(Math.max(start.getTokenIndex(), reportedIndex));
        while (tokens.LA(1) != Token.EOF && !startsItem(tokens)) {
            tokens.consume();
        }
        return true;
    }

    private static boolean startsItem(TokenStream tokens) {
        return tokens.LA(1) == SisalLexer.FORWARD
                ? tokens.LA(2) == SisalLexer.FUNCTION
                : ITEM_STARTS.contains(tokens.LA(1))
                        && tokens.LA(2) == SisalLexer.NAME
                        && (tokens.LT(-1) == null || tokens.LA(-1) != SisalLexer.END);
    }
}
