package ropewalk.sisal.assist;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import ropewalk.sisal.syntax.Lexing;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** The brackets and the constructs that close with {@code end}, found from tokens alone so that errors do not matter. */
public final class Blocks {
    /** The words that divide each construct. */
    private static final Map<Integer, Set<Integer>> DIVIDERS = Map.of(
            SisalLexer.OPEN, Set.of(),
            SisalLexer.OPEN_SQUARE, Set.of(),
            SisalLexer.FUNCTION, Set.of(),
            SisalLexer.LET, Set.of(SisalLexer.IN),
            SisalLexer.IF, Set.of(SisalLexer.THEN, SisalLexer.ELSEIF, SisalLexer.ELSE),
            SisalLexer.TAGCASE, Set.of(SisalLexer.TAG, SisalLexer.OTHERWISE),
            SisalLexer.FOR,
                    Set.of(
                            SisalLexer.INITIAL,
                            SisalLexer.WHILE,
                            SisalLexer.UNTIL,
                            SisalLexer.REPEAT,
                            SisalLexer.RETURNS));

    /** An opening token, the dividers so far and, once it is closed, the one or two tokens that closed it. */
    static final class Block {
        final List<Token> marks = new ArrayList<>();
        final List<Token> closers = new ArrayList<>();

        Token opener() {
            return marks.get(0);
        }

        boolean isDividedBy(int type) {
            return requireNonNull(DIVIDERS.get(opener().getType())).contains(type);
        }
    }

    private final Source source;
    private final List<Token> tokens;
    private final List<Block> all = new ArrayList<>();
    private final Deque<Block> open = new ArrayDeque<>();

    public Blocks(Source source) {
        this.source = source;
        this.tokens = Lexing.code(source.text());
        for (int i = 0; i < tokens.size(); i++) {
            take(i, i == 0 ? Token.EOF : tokens.get(i - 1).getType());
        }
    }

    /** The opener, dividers and closer of the whole block that has one of them at the caret; the one after it first. */
    public List<Span> matchAt(int caret) {
        List<List<Span>> closed = all.stream()
                .filter(block -> !block.closers.isEmpty())
                .filter(block -> block.opener().getStartIndex() <= caret
                        && caret <= block.closers.get(block.closers.size() - 1).getStopIndex() + 1)
                .map(this::spans)
                .toList();
        return Stream.of(caret, caret - 1)
                .flatMap(offset -> closed.stream()
                        .filter(spans ->
                                spans.stream().anyMatch(span -> span.start() <= offset && offset < span.end())))
                .findFirst()
                .orElse(List.of());
    }

    /** The closer of the block at the caret or, from the closer, its opener. */
    public Optional<Span> partnerAt(int caret) {
        List<Span> match = matchAt(caret);
        if (match.isEmpty()) {
            return Optional.empty();
        }
        Span closer = match.get(match.size() - 1);
        return Optional.of(caret >= closer.start() ? match.get(0) : closer);
    }

    List<Token> tokens() {
        return tokens;
    }

    /** The innermost block that is open at the end of the text. */
    Optional<Block> innermost() {
        return Optional.ofNullable(open.peek());
    }

    private List<Span> spans(Block block) {
        return Stream.concat(
                        block.marks.stream().map(mark -> Lexing.span(source, mark, mark)),
                        Stream.of(
                                Lexing.span(source, block.closers.get(0), block.closers.get(block.closers.size() - 1))))
                .toList();
    }

    private void take(int index, int previous) {
        Token token = tokens.get(index);
        int type = token.getType();
        if (type == SisalLexer.CLOSE || type == SisalLexer.CLOSE_SQUARE) {
            close(type == SisalLexer.CLOSE ? SisalLexer.OPEN : SisalLexer.OPEN_SQUARE, List.of(token));
        } else if (previous == SisalLexer.END && Lexing.isReservedWord(type) && DIVIDERS.containsKey(type)) {
            close(type, tokens.subList(index - 1, index + 1));
        } else if (DIVIDERS.containsKey(type) && previous != SisalLexer.FORWARD) {
            Block block = new Block();
            block.marks.add(token);
            all.add(block);
            open.push(block);
        } else {
            innermost().filter(block -> block.isDividedBy(type)).ifPresent(block -> block.marks.add(token));
        }
    }

    /** What was opened inside the block and never closed is given up. A closer with no opener is passed over. */
    private void close(int opener, List<Token> closers) {
        if (open.stream().anyMatch(block -> block.opener().getType() == opener)) {
            while (open.element().opener().getType() != opener) {
                open.pop();
            }
            open.pop().closers.addAll(closers);
        }
    }
}
