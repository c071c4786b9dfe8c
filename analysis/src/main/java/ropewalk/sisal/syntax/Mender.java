package ropewalk.sisal.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;
import org.jspecify.annotations.Nullable;
import ropewalk.sisal.syntax.SisalParser.UnitContext;
import ropewalk.source.CompileError;
import ropewalk.source.Source;

/**
 * Parses text that is still being typed. At each syntax error it drops the fewest tokens that it can, supplies one
 * token or the start of a short way to end the file, and parses again. A supplied token takes up no characters.
 */
public final class Mender {
    /** The text of a supplied name. No program can spell it. */
    public static final String MISSING_NAME = "?";

    /** Taking the first of these that the grammar allows, again and again, ends any file. */
    private static final List<Integer> TOWARDS_THE_END = List.of(
            Token.EOF,
            SisalLexer.END,
            SisalLexer.CLOSE,
            SisalLexer.CLOSE_SQUARE,
            SisalLexer.THEN,
            SisalLexer.ELSE,
            SisalLexer.IN,
            SisalLexer.RETURNS,
            SisalLexer.TAG,
            SisalLexer.ASSIGN,
            SisalLexer.COLON,
            SisalLexer.REPEAT,
            SisalLexer.WHILE,
            SisalLexer.VALUE,
            SisalLexer.OF,
            SisalLexer.NAME,
            SisalLexer.OPEN,
            SisalLexer.OPEN_SQUARE);

    private static final List<Integer> OFTEN_LEFT_OUT =
            List.of(SisalLexer.SEMICOLON, SisalLexer.NAME, SisalLexer.PLUS, SisalLexer.COMMA);

    /** A repair is believed if this many of the tokens after it fit. */
    private static final int PROOF = 3;

    private static final int MOST_REPAIRS = 100;

    private record Supply(List<Integer> types, Expectation then) {}

    private final Source source;
    private final List<Token> tokens;

    private Mender(Source source) {
        this.source = source;
        this.tokens = new ArrayList<>(Lexing.code(source.text()));
    }

    /** A whole tree for almost any text; none for one that is nested too deeply or is nothing like SISAL. */
    public static Optional<ParsedFile> parse(Source source) {
        Mender mender = new Mender(source);
        return mender.mend(true).map(Attempt::tree).map(unit -> new ParsedFile(source, unit, List.of()));
    }

    /** The types of the tokens that may follow the start of a file. */
    public static List<Integer> expectedAfter(String start) {
        return new Mender(new Source("", start))
                .mend(false)
                .map(attempt -> attempt.expectation().types())
                .orElse(List.of());
    }

    private Optional<Attempt> mend(boolean finish) {
        try {
            for (int repairs = 0; repairs <= MOST_REPAIRS; repairs++) {
                Attempt attempt = new Attempt();
                if (attempt.tree != null || (!finish && attempt.stop == tokens.size())) {
                    return Optional.of(attempt);
                }
                repair(attempt.stop, attempt.expectation(), finish);
            }
            return Optional.empty();
        } catch (CompileError tooDeep) {
            return Optional.empty();
        }
    }

    private void repair(int at, Expectation expected, boolean finish) {
        List<Supply> supplies = supplies(expected);
        for (int resume = at; resume <= tokens.size(); resume++) {
            for (Supply supply : supplies) {
                if (fits(supply.then(), resume, finish)) {
                    int offset = at == 0 ? 0 : tokens.get(at - 1).getStopIndex() + 1;
                    tokens.subList(at, resume).clear();
                    tokens.addAll(
                            at,
                            supply.types().stream()
                                    .map(type -> supplied(type, offset))
                                    .toList());
                    return;
                }
            }
        }
    }

    private static List<Supply> supplies(Expectation expected) {
        List<Supply> supplies = new ArrayList<>(List.of(new Supply(List.of(), expected)));
        OFTEN_LEFT_OUT.forEach(type -> supplies.add(new Supply(List.of(type), expected.after(type))));
        List<Integer> ending = new ArrayList<>();
        for (Expectation now = expected; !now.allows(Token.EOF) && !now.types().isEmpty(); ) {
            int type = Stream.concat(TOWARDS_THE_END.stream(), now.types().stream())
                    .filter(now::allows)
                    .findFirst()
                    .orElseThrow();
            ending.add(type);
            now = now.after(type);
            supplies.add(new Supply(List.copyOf(ending), now));
        }
        return supplies;
    }

    private boolean fits(Expectation expected, int from, boolean finish) {
        Expectation now = expected;
        for (int i = from; i < from + PROOF; i++) {
            if (i == tokens.size()) {
                return i > from || !finish || now.allows(Token.EOF);
            }
            if (!now.allows(tokens.get(i).getType())) {
                return false;
            }
            now = now.after(tokens.get(i).getType());
        }
        return true;
    }

    private static Token supplied(int type, int offset) {
        CommonToken token = new CommonToken(type, type == SisalLexer.NAME ? MISSING_NAME : Lexing.spelling(type));
        token.setStartIndex(offset);
        token.setStopIndex(offset - 1);
        return token;
    }

    /** One run of the parser, as far as the first error. */
    private final class Attempt extends ShallowParser {
        private final List<Integer> states = new ArrayList<>();
        private @Nullable UnitContext tree;
        private int taken;

        /** The index of the first token that does not fit. */
        private int stop = tokens.size();

        Attempt() {
            super(new CommonTokenStream(new ListTokenSource(withEnd())), source);
            removeErrorListeners();
            setErrorHandler(new BailErrorStrategy());
            getInterpreter().setPredictionMode(PredictionMode.SLL);
            try {
                tree = unit();
            } catch (ParseCancellationException e) {
                stop = ((RecognitionException) requireNonNull(e.getCause()))
                        .getOffendingToken()
                        .getTokenIndex();
            }
        }

        @Nullable
        UnitContext tree() {
            return tree;
        }

        /** The parser may have looked one token past the last that it took. */
        Expectation expectation() {
            Expectation expected = states.isEmpty() ? Expectation.atStart() : Expectation.afterTaking(states);
            for (Token token : tokens.subList(taken, stop)) {
                expected = expected.after(token.getType());
            }
            return expected;
        }

        @Override
        public Token consume() {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            if (getCurrentToken().getType() != Token.EOF) {
                taken++;
                states.clear();
                states.add(getState());
                for (RuleContext rule = getContext(); rule.parent != null; rule = rule.parent) {
                    states.add(rule.invokingState);
                }
            }
            return super.consume();
        }
    }

    private List<Token> withEnd() {
        return Stream.concat(tokens.stream(), Stream.of(new CommonToken(Token.EOF, "")))
                .toList();
    }
}
