package ropewalk.parsing;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.tree.ErrorNode;
import org.antlr.v4.runtime.tree.ParseTreeListener;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/** Runs an ANTLR parser up to its first error, and refuses a tree so deep that a later stage could not walk it. */
public final class Parsing {
    /** Rules inside rules. A chain of operators counts one for each. */
    public static final int DEPTH_LIMIT = 400;

    private static final int MOST_SUGGESTIONS = 3;
    private static final Pattern SURROGATE_PAIR = Pattern.compile("[\\x{10000}-\\x{10FFFF}]");

    private Parsing() {}

    /** Input for a lexer whose offsets are those of the Java string. */
    public static CharStream characters(String text) {
        // ANTLR counts code points, so one that takes two chars is given to it as two.
        return CharStreams.fromString(SURROGATE_PAIR.matcher(text).replaceAll("\uFFFD\uFFFD"));
    }

    /**
     * Parses by one rule.
     *
     * @param end what the end of the input is to the user, such as "the file"
     * @throws CompileError at the first token that does not fit
     */
    public static <T extends ParserRuleContext> T parse(
            Parser parser, Supplier<T> rule, Function<Token, Span> spans, String end) {
        parser.removeErrorListeners();
        parser.addErrorListener(new BaseErrorListener() {
            @Override
            public void syntaxError(
                    Recognizer<?, ?> by,
                    Object at,
                    int line,
                    int column,
                    String text,
                    @Nullable RecognitionException cause) {
                Token token = (Token) at;
                throw new CompileError(spans.apply(token), message(parser, token, cause, end));
            }
        });
        return bounded(parser, rule, spans);
    }

    /** Parses by one rule, and leaves syntax errors to the parser's own handling. */
    public static <T extends ParserRuleContext> T bounded(
            Parser parser, Supplier<T> rule, Function<Token, Span> spans) {
        // Full context would only slow down the dangling else, which SLL settles in the same way.
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
        parser.addParseListener(new DepthGuard(spans));
        T tree = rule.get();
        checkHeight(tree, spans);
        return tree;
    }

    private static String message(Parser parser, Token token, @Nullable RecognitionException cause, String end) {
        String found = token.getType() == Token.EOF ? "the end of " + end : "'" + token.getText() + "'";
        List<String> expected = parser.getExpectedTokens().toList().stream()
                .map(type -> spelling(parser, type, end))
                .toList();
        if (cause instanceof NoViableAltException || expected.size() > MOST_SUGGESTIONS) {
            return found + " was not expected here";
        }
        return "expected " + String.join(" or ", expected) + ", but found " + found;
    }

    private static String spelling(Parser parser, int type, String end) {
        String literal = parser.getVocabulary().getLiteralName(type);
        if (literal != null) {
            return literal;
        } else if (type == Token.EOF) {
            return "the end of " + end;
        }
        return switch (parser.getVocabulary().getSymbolicName(type)) {
            case "NAME" -> "a name";
            case "STRING" -> "a string";
            default -> "a number";
        };
    }

    /** A parser builds a chain of operators in a loop, so its height shows only afterwards. */
    private static void checkHeight(ParserRuleContext tree, Function<Token, Span> spans) {
        record Visit(ParserRuleContext rule, int depth) {}
        Deque<Visit> pending = new ArrayDeque<>(List.of(new Visit(tree, 1)));
        while (!pending.isEmpty()) {
            Visit visit = pending.pop();
            if (visit.depth() > DEPTH_LIMIT) {
                throw tooDeep(spans.apply(visit.rule().getStart()));
            }
            for (ParserRuleContext child : visit.rule().getRuleContexts(ParserRuleContext.class)) {
                pending.push(new Visit(child, visit.depth() + 1));
            }
        }
    }

    public static CompileError tooDeep(Span span) {
        return new CompileError(span, "this is nested too deeply, or chains too many operators; split it into parts");
    }

    private record DepthGuard(Function<Token, Span> spans) implements ParseTreeListener {
        @Override
        public void enterEveryRule(ParserRuleContext rule) {
            if (rule.depth() > DEPTH_LIMIT) {
                throw tooDeep(spans.apply(rule.getStart()));
            }
        }

        @Override
        public void exitEveryRule(ParserRuleContext rule) {}

        @Override
        public void visitTerminal(TerminalNode node) {}

        @Override
        public void visitErrorNode(ErrorNode node) {}
    }
}
