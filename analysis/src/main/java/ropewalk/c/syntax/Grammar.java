package ropewalk.c.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;
import ropewalk.parsing.Parsing;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/** Parses preprocessed tokens, of which the last is the end of the file. */
public final class Grammar {
    private static final String OPENING = "([{";
    private static final String CLOSING = ")]}";
    private static final Set<String> ENDS_OPERAND = Set.of(")", "]", "++", "--", "break", "continue");
    private static final Set<Integer> OPERANDS = Set.of(CLexer.NAME, CLexer.NUMBER, CLexer.STRING, CLexer.CHARACTER);

    private Grammar() {}

    public static CParser.FileContext parse(List<Word> words) {
        checkBrackets(words);
        TypeNames.mark(words);
        CParser parser = new CParser(new CommonTokenStream(new ListTokenSource(words)));
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        try {
            return Parsing.bounded(
                    parser, parser::file, token -> Word.originOf(token).own());
        } catch (ParseCancellationException e) {
            throw explain((RecognitionException) Objects.requireNonNull(e.getCause()), words);
        }
    }

    /** The name that a declarator declares, unless it is abstract. */
    public static Optional<String> declaredName(CParser.@Nullable DeclaratorContext declarator) {
        CParser.DirectContext direct = declarator == null ? null : declarator.direct();
        if (direct == null) {
            return Optional.empty();
        }
        return direct.NAME() == null
                ? declaredName(direct.declarator())
                : Optional.of(direct.NAME().getText());
    }

    private static void checkBrackets(List<Word> words) {
        Deque<Word> open = new ArrayDeque<>();
        for (Word word : words) {
            String text = word.getText();
            if (word.getType() == CLexer.STRAY || word.is("#") || word.is("##")) {
                throw error(word, stray(text));
            } else if (text.length() == 1 && OPENING.contains(text)) {
                open.push(word);
                if (open.size() > Limits.BRACKETS) {
                    throw error(word, "brackets are nested more than " + Limits.BRACKETS + " deep");
                }
            } else if (text.length() == 1 && CLOSING.contains(text)) {
                Word opener = open.poll();
                if (opener == null) {
                    throw error(word, "this '" + text + "' closes nothing");
                } else if (OPENING.indexOf(opener.getText()) != CLOSING.indexOf(text)) {
                    throw opener.is("{") ? error(word, "this '" + text + "' closes nothing") : unclosed(opener);
                }
            }
        }
        if (!open.isEmpty()) {
            throw unclosed(open.element());
        }
    }

    private static String stray(String text) {
        return switch (text) {
            case "\"" -> "this string is not closed on its line";
            case "'" -> "this character constant is empty, or is not closed on its line";
            default ->
                text.charAt(0) > ' ' && text.charAt(0) < 127
                        ? "'" + text + "' has no meaning here"
                        : String.format(Locale.ROOT, "the character U+%04X has no meaning in C", (int) text.charAt(0));
        };
    }

    private static CompileError unclosed(Word opener) {
        return error(opener, "this '" + opener.getText() + "' is never closed");
    }

    private static CompileError explain(RecognitionException fault, List<Word> words) {
        Word found = (Word) fault.getOffendingToken();
        Word before = words.get(Math.max(0, found.getTokenIndex() - 1));
        Span previous = before.origin().outer();
        boolean ended = found.getType() == CLexer.EOF;
        String what = ended ? "the end of the file" : "'" + found.getText() + "'";
        boolean afterOperand = OPERANDS.contains(before.getType()) || ENDS_OPERAND.contains(before.getText());
        if (afterOperand && (ended || found.is("}") || found.origin().outer().line() > previous.line())) {
            return new CompileError(
                    new Span(previous.source(), previous.end(), previous.end()), "expected ';' before " + what);
        }
        IntervalSet expected = fault.getExpectedTokens();
        if (expected.size() == 1 && CParser.VOCABULARY.getLiteralName(expected.get(0)) != null) {
            return error(found, "expected " + CParser.VOCABULARY.getLiteralName(expected.get(0)) + " before " + what);
        } else if (!afterOperand && expected.contains(CLexer.NUMBER)) {
            return error(found, "expected an expression before " + what);
        }
        return error(
                found, "did not expect " + what + (found.equals(before) ? "" : " after '" + before.getText() + "'"));
    }

    private static CompileError error(Word word, String message) {
        return new CompileError(word.origin().own(), message);
    }
}
