package ropewalk.sisal.translate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.source.Span;
import ropewalk.types.Type;
import ropewalk.types.TypeEquivalence;

/** What the checker found each name of a file to mean, and what could have been written at one place in it. */
public final class NameLog {
    /** A name that is visible at the place asked about, perhaps only after {@code old}. */
    public record Offer(Symbol symbol, boolean old) {}

    /** For a log that is asked about no place. */
    public static final int NOWHERE = -1;

    private final int asked;
    private final Map<Span, Symbol> symbols = new HashMap<>();
    private final Map<Span, Span> definitions = new HashMap<>();

    /** A later definition of the same thing, such as a loop value's after {@code repeat}, and the first. */
    private final Map<Span, Span> earlier = new HashMap<>();

    private final IdentityHashMap<Type.Field, Span> fields = new IdentityHashMap<>();
    private final List<Type> structures = new ArrayList<>();
    private final Set<Span> offered = new LinkedHashSet<>();
    private final Set<Span> offeredOld = new LinkedHashSet<>();
    private boolean inExpression;

    NameLog(int asked) {
        this.asked = asked;
    }

    /** Every place where a name is defined or was understood, in order. */
    public List<Span> names() {
        return definitions.keySet().stream()
                .filter(span -> span.end() > span.start())
                .sorted(Comparator.comparingInt(Span::start))
                .toList();
    }

    public Optional<Symbol> symbolOf(Span name) {
        return Optional.ofNullable(definitions.get(name)).map(symbols::get);
    }

    /** The same for two of {@link #names} exactly if they have to be spelt alike. */
    public Span identityOf(Span name) {
        Span definition = definitions.getOrDefault(name, name);
        return earlier.getOrDefault(definition, definition);
    }

    /** Innermost first. */
    public List<Offer> offers() {
        return Stream.concat(offers(offered, false), offers(offeredOld, true)).toList();
    }

    /** Whether the place asked about is where an expression starts. */
    public boolean isInExpression() {
        return inExpression;
    }

    private Stream<Offer> offers(Set<Span> spans, boolean old) {
        return spans.stream()
                .filter(span -> span.end() > span.start() && span.start() != asked)
                .flatMap(span -> symbolOf(span).stream())
                .map(symbol -> new Offer(symbol, old));
    }

    /** A name keeps the kind, and the type, that it was first given. */
    void define(Symbol.Kind kind, Name name, @Nullable Type type) {
        Symbol known = symbols.get(name.span());
        if (known == null || known.type() == null) {
            define(new Symbol(known == null ? kind : known.kind(), name.span(), type, List.of()));
        }
    }

    void define(Symbol symbol) {
        symbols.put(symbol.span(), symbol);
        definitions.putIfAbsent(symbol.span(), symbol.span());
    }

    void use(Name name, Name definition) {
        definitions.put(name.span(), definition.span());
    }

    void redefine(Name later, Name first) {
        earlier.put(later.span(), first.span());
    }

    Type.Field field(Symbol.Kind kind, Name name, Type type) {
        Type.Field field = new Type.Field(name.text(), type);
        define(kind, name, type);
        fields.put(field, name.span());
        return field;
    }

    /** Notes a record or a union type, and returns it. */
    Type structure(Type type) {
        structures.add(type);
        return type;
    }

    void use(Name name, Type.Field field) {
        definitions.put(name.span(), requireNonNull(fields.get(field)));
    }

    boolean isAsked(Name name) {
        return name.span().start() == asked && name.span().end() > asked;
    }

    void offer(Name definition, boolean old) {
        if (old) {
            offeredOld.add(definition.span());
        } else {
            offered.add(definition.span());
        }
    }

    void offer(Type.Field field) {
        offered.add(requireNonNull(fields.get(field)));
    }

    void noteExpression() {
        inExpression = true;
    }

    /** Types are compared by structure, so equivalent ones share their fields. Every type must be free of faults. */
    void joinEquivalentStructures() {
        List<Type> distinct = new ArrayList<>();
        for (Type type : structures) {
            distinct.stream()
                    .filter(other -> TypeEquivalence.equivalent(other, type))
                    .findFirst()
                    .ifPresentOrElse(first -> join(Types.fields(type), Types.fields(first)), () -> distinct.add(type));
        }
    }

    private void join(List<Type.Field> later, List<Type.Field> first) {
        for (int i = 0; i < later.size(); i++) {
            earlier.put(requireNonNull(fields.get(later.get(i))), requireNonNull(fields.get(first.get(i))));
        }
    }
}
