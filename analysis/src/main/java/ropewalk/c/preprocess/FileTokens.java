package ropewalk.c.preprocess;

import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.anarres.cpp.LexerSource;
import org.anarres.cpp.NumericValue;
import org.anarres.cpp.Token;
import org.jspecify.annotations.Nullable;
import ropewalk.c.preprocess.Preprocessed.Author;
import ropewalk.c.syntax.CLexer;
import ropewalk.c.syntax.Lexing;
import ropewalk.c.syntax.Lexing.Piece;
import ropewalk.c.syntax.Limits;
import ropewalk.c.syntax.Literals;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Feeds a file to JCPP. Its own lexer is passed over, as it keeps lines and columns but no offsets. */
final class FileTokens extends LexerSource {
    /** The operators that a conditional directive evaluates. JCPP only passes the other long ones on. */
    private static final Map<String, Integer> OPERATORS = Map.of(
            "==",
            Token.EQ,
            "!=",
            Token.NE,
            "<=",
            Token.LE,
            ">=",
            Token.GE,
            "<<",
            Token.LSH,
            ">>",
            Token.RSH,
            "&&",
            Token.LAND,
            "||",
            Token.LOR,
            "##",
            Token.PASTE,
            "...",
            Token.ELLIPSIS);

    private final Source file;
    private final Author author;
    private final Trail trail;
    private final List<Piece> pieces;
    private final Deque<Conditional> conditionals = new ArrayDeque<>();
    private final Set<String> testedOutside;
    private int next;
    private boolean lineBegins = true;
    private @Nullable Directive directive;

    private record Conditional(Span start, Set<String> tested) {}

    FileTokens(Source file, Author author, Set<String> testedOutside, Trail trail) {
        super(Reader.nullReader(), true);
        if (file.text().length() > Limits.FILE_SIZE) {
            throw new CompileError(Span.NONE, file.name() + " is longer than " + Limits.FILE_SIZE + " characters");
        }
        this.file = file;
        this.author = author;
        this.testedOutside = testedOutside;
        this.trail = trail;
        this.pieces = Lexing.pieces(file.text());
    }

    Source file() {
        return file;
    }

    Author author() {
        return author;
    }

    /** The directive on the line that was read last, if there is one. */
    @Nullable
    Directive directive() {
        return directive;
    }

    /** The names in the conditionals around the line that was read last. */
    Set<String> tested() {
        return conditionals.isEmpty() ? testedOutside : conditionals.element().tested();
    }

    @Override
    public String getName() {
        return file.name();
    }

    /** What follows a complete directive is ignored, as compilers do. */
    @Override
    protected void warning(int line, int column, String message) {}

    @Override
    public Token token() {
        trail.spend(1);
        if (next >= pieces.size()) {
            return end();
        }
        Piece piece = pieces.get(next++);
        if (piece.type() == CLexer.LINE_END) {
            lineBegins = true;
            return new Token(Token.NL, 0, 0, "\n");
        } else if (piece.isBlank()) {
            return new Token(Token.WHITESPACE, 0, 0, " ");
        } else if (piece.type() == CLexer.UNCLOSED_COMMENT) {
            throw new CompileError(new Span(file, piece.start(), piece.start() + 2), "this comment is never closed");
        }
        boolean hash = lineBegins && piece.type() == CLexer.HASH;
        if (lineBegins) {
            directive = hash ? readDirective(piece) : null;
            lineBegins = false;
        }
        Token token = hash ? new Token(Token.HASH, 0, 0, "#") : convert(piece);
        trail.record(token, piece, this);
        return token;
    }

    private Token end() {
        if (!conditionals.isEmpty()) {
            throw new CompileError(conditionals.element().start(), "this conditional has no #endif");
        }
        Token token = new Token(lineBegins ? Token.EOF : Token.NL, 0, 0, "\n");
        lineBegins = true;
        return token;
    }

    private Directive readDirective(Piece hash) {
        int end = next;
        while (end < pieces.size() && pieces.get(end).type() != CLexer.LINE_END) {
            end++;
        }
        List<Piece> line = pieces.subList(next, end).stream()
                .filter(piece -> !piece.isBlank())
                .toList();
        Span span = new Span(file, hash.start(), pieces.get(end - 1).end());
        Directive found = line.isEmpty()
                ? new Directive("", line, span)
                : new Directive(line.get(0).text(), line.subList(1, line.size()), span);
        if (found.opens() || found.continues() || found.closes()) {
            if (!found.opens() && conditionals.isEmpty()) {
                throw new CompileError(span, "#" + found.name() + " has no #if before it");
            } else if (conditionals.size() > Limits.BRACKETS || found.operands().size() > Limits.CONDITION) {
                throw new CompileError(span, "this conditional is too long, or nested too deeply");
            }
            Set<String> tested = new HashSet<>(tested());
            tested.addAll(found.tested());
            Span start = found.opens() ? span : conditionals.pop().start();
            if (!found.closes()) {
                conditionals.push(new Conditional(start, tested));
            }
        }
        if (found.name().equals("define")
                && found.replacement().stream().limit(1).anyMatch(piece -> piece.type() == CLexer.PASTE)) {
            throw new CompileError(span, "'##' needs something on each side");
        }
        trail.record(found);
        return found;
    }

    private Token convert(Piece piece) {
        String text = piece.text();
        int line = file.lineAt(piece.start());
        if (piece.isWord()) {
            return new Token(namesItsOwnMacro(piece) ? Token.INVALID : Token.IDENTIFIER, line, 0, text);
        } else if (text.equals("<") && directive != null && directive.name().equals("include")) {
            StringBuilder name = new StringBuilder();
            while (next < pieces.size() && pieces.get(next).type() != CLexer.LINE_END) {
                String part = pieces.get(next++).text();
                if (part.equals(">")) {
                    return new Token(Token.HEADER, line, 0, "<" + name + ">", name.toString());
                }
                name.append(part);
            }
        }
        return switch (piece.type()) {
            case CLexer.NUMBER, CLexer.CHARACTER ->
                Literals.integer(text)
                        .map(whole -> new NumericValue(10, Long.toString(whole.value())))
                        .map(value -> new Token(Token.NUMBER, line, 0, text, value))
                        .orElseGet(() -> new Token(Token.INVALID, line, 0, text));
            case CLexer.STRING -> new Token(Token.STRING, line, 0, text, text.substring(1, text.length() - 1));
            case CLexer.STRAY -> new Token(Token.INVALID, line, 0, text);
            default ->
                new Token(
                        text.length() == 1 ? text.charAt(0) : OPERATORS.getOrDefault(text, Token.INVALID),
                        line,
                        0,
                        text);
        };
    }

    /** Such a name is never expanded again, which JCPP forgets when the macro is used in another's argument. */
    private boolean namesItsOwnMacro(Piece piece) {
        return directive != null
                && directive.name().equals("define")
                && !directive.hasParameters()
                && piece.text().equals(directive.subject())
                && piece.start() > directive.operands().get(0).start();
    }
}
