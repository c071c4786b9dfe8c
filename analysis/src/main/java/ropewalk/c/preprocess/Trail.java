package ropewalk.c.preprocess;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.anarres.cpp.Token;
import org.jspecify.annotations.Nullable;
import ropewalk.c.syntax.CLexer;
import ropewalk.c.syntax.Lexing;
import ropewalk.c.syntax.Lexing.Piece;
import ropewalk.c.syntax.Limits;
import ropewalk.c.syntax.Word;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/**
 * Numbers the tokens as they are read, and so knows where each that comes out of JCPP was written: after the latest
 * macro call, among its arguments, or in a definition before it.
 */
final class Trail {
    private record Written(
            int number,
            Piece piece,
            Span span,
            @Nullable String opens,
            @Nullable String closes) {}

    private final IdentityHashMap<Token, Written> origins = new IdentityHashMap<>();
    private final List<Written> written = new ArrayList<>();
    private final List<Directive> directives = new ArrayList<>();
    private final Map<Span, Set<String>> expanded = new HashMap<>();
    private Set<String> tested = Set.of();
    private Set<String> macrosOfCall = new HashSet<>();
    private int name;
    private int callStart;
    private int[] arguments = {};
    private Span call = Span.NONE;
    private long spent;

    void record(Token token, Piece piece, FileTokens file) {
        Directive directive = file.directive();
        String opens = null;
        String closes = null;
        if (directive != null && directive.name().equals("define") && !directive.hasParameters()) {
            List<Piece> replacement = directive.replacement();
            if (!replacement.isEmpty()) {
                opens = replacement.get(0).equals(piece) ? directive.subject() : null;
                closes = replacement.get(replacement.size() - 1).equals(piece) ? directive.subject() : null;
            }
        }
        Span span = new Span(file.file(), piece.start(), piece.end());
        Written entry = new Written(written.size(), piece, span, opens, closes);
        written.add(entry);
        origins.put(token, entry);
        tested = file.tested();
    }

    void record(Directive directive) {
        directives.add(directive);
    }

    void spend(int tokens) {
        spent += tokens;
        if (spent > Limits.TOKENS) {
            throw new CompileError(
                    here(), "with its headers and macros, the file has more than " + Limits.TOKENS + " tokens");
        }
    }

    /** The token that was read last. */
    Span here() {
        return written.isEmpty() ? Span.NONE : written.get(written.size() - 1).span();
    }

    /** The token that was read last names a macro. */
    void beginCall() {
        name = written.size() - 1;
        macrosOfCall = new HashSet<>();
    }

    void use(String macro) {
        macrosOfCall.add(macro);
    }

    /** The token that was read last ends the call. */
    void endCall() {
        callStart = name;
        call = Word.join(written.get(name).span(), here());
        expanded.put(call, macrosOfCall);
        arguments = new int[written.size() - name];
        spend(arguments.length);
        int argument = 0;
        int depth = 0;
        for (int i = 0; i < arguments.length; i++) {
            String text = written.get(name + i).piece().text();
            if (text.equals("#")) {
                throw new CompileError(
                        written.get(name + i).span(), "a directive cannot stand among a macro's arguments");
            }
            depth += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
            argument += depth == 1 && (text.equals(",") || text.equals("(")) ? 1 : 0;
            arguments[i] = argument;
        }
    }

    Word word(Token token) {
        Written source = origins.get(token);
        String text = token.getText();
        if (source == null) {
            List<Piece> pieces = Lexing.pieces(text);
            int type = pieces.size() == 1 ? pieces.get(0).type() : CLexer.STRAY;
            return new Word(type, text, new Word.Origin(call, call, 0, null, null, tested));
        }
        int place = source.number() - callStart;
        boolean inCall = place < arguments.length;
        int argument = inCall && place >= 0 ? arguments[place] : 0;
        Span own = inCall && argument == 0 ? call : source.span();
        return new Word(
                source.piece().type(),
                text,
                new Word.Origin(own, inCall ? call : own, argument, source.opens(), source.closes(), tested));
    }

    List<Directive> directives() {
        return directives;
    }

    Map<Span, Set<String>> expanded() {
        return expanded;
    }
}
