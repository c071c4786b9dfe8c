package ropewalk.sisal.translate;

import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.Lexing;
import ropewalk.sisal.syntax.Nesting;
import ropewalk.sisal.syntax.SisalParser.NamesContext;
import ropewalk.source.CompileError;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/** Collects the errors of one file, and holds the checks that all constructs share. */
final class Checker {
    private final Source source;
    private final Set<Diagnostic> errors = new LinkedHashSet<>();
    private final IdentityHashMap<Type, String> typeNames = new IdentityHashMap<>();
    private final IdentityHashMap<Type, Integer> typeDepths = new IdentityHashMap<>();
    private final NameLog log;
    private int depth;

    Checker(Source source, NameLog log) {
        this.source = source;
        this.log = log;
    }

    NameLog log() {
        return log;
    }

    Span span(ParserRuleContext rule) {
        return span(rule.getStart(), rule.getStop());
    }

    Span span(Token first, Token last) {
        return Lexing.span(source, first, last);
    }

    Name name(Token token) {
        String text = token.getText();
        return new Name(text, text.toLowerCase(Locale.ROOT), span(token, token));
    }

    Name name(TerminalNode node) {
        return name(node.getSymbol());
    }

    List<Name> names(NamesContext names) {
        return names.NAME().stream().map(this::name).toList();
    }

    void report(Span span, String message) {
        errors.add(Diagnostic.error(span, message));
    }

    /** Reports an error and gives what to throw. */
    Abandoned refuse(Span span, String message) {
        report(span, message);
        return new Abandoned();
    }

    void throwIfAnyError() {
        if (!errors.isEmpty()) {
            throw new CompileError(errors());
        }
    }

    List<Diagnostic> errors() {
        return errors.stream()
                .sorted(Comparator.comparingInt(error -> error.span().start()))
                .toList();
    }

    static <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (Abandoned reported) {
            return Optional.empty();
        }
    }

    /** Checks every item, even after one has failed, and is abandoned if any did. */
    static <A, B> List<B> each(List<A> items, Function<A, B> work) {
        List<B> results = new ArrayList<>(items.size());
        for (A item : items) {
            attempt(() -> work.apply(item)).ifPresent(results::add);
        }
        if (results.size() < items.size()) {
            throw new Abandoned();
        }
        return results;
    }

    /** Runs work one level deeper. Unlike the parser, this also counts each {@code elseif} and {@code cross}. */
    <T> T nested(Span span, int levels, Supplier<T> work) {
        depth += levels;
        try {
            if (depth > Nesting.LIMIT) {
                // Everything beside the first such place is as deep.
                boolean said = errors.stream().anyMatch(error -> error.message().equals(Nesting.TOO_DEEP));
                throw said ? new Abandoned() : refuse(span, Nesting.TOO_DEEP);
            }
            return work.get();
        } finally {
            depth -= levels;
        }
    }

    /** Refuses a type that a chain of definitions has made deeper than any text may be. */
    Type shallow(Type type, Span span) {
        if (depthOf(type) > Nesting.LIMIT) {
            throw refuse(span, "the type of this is nested more than " + Nesting.LIMIT + " levels deep");
        }
        return type;
    }

    private int depthOf(Type type) {
        Integer known = typeDepths.get(type);
        if (known == null) {
            known = 1 + Types.parts(type).stream().mapToInt(this::depthOf).max().orElse(0);
            typeDepths.put(type, known);
        }
        return known;
    }

    /** Returns the value if it has the type. {@code role} completes "... must be integer". */
    Value expect(Value value, Type type, String role) {
        if (!equivalent(value.type(), type)) {
            throw mismatch(value, describe(type), role);
        }
        return value;
    }

    Abandoned mismatch(Value value, String wanted, String role) {
        return refuse(value.span(), role + " must be " + wanted + ", but this is " + describe(value.type()));
    }

    /** Checks values against types. {@code role} names the value at a place counted from 1. */
    List<Value> expectAll(List<Value> values, List<Type> types, IntFunction<String> role) {
        List<Integer> places = IntStream.range(0, values.size()).boxed().toList();
        return each(places, i -> expect(values.get(i), types.get(i), role.apply(i + 1)));
    }

    void nameType(Type type, String name) {
        if (type instanceof Type.RecordOf || type instanceof Type.UnionOf) {
            typeNames.putIfAbsent(type, name);
        }
    }

    String describe(Type type) {
        return TypeText.of(type, part -> Optional.ofNullable(typeNames.get(part)));
    }

    String spellOut(Type type) {
        return TypeText.unnamed(type, part -> Optional.ofNullable(typeNames.get(part)));
    }
}
