package ropewalk.sisal.translate;

import static java.util.Objects.requireNonNull;
import static ropewalk.types.Type.Scalar.BOOLEAN;
import static ropewalk.types.Type.Scalar.CHARACTER;
import static ropewalk.types.Type.Scalar.DOUBLE;
import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.Type.Scalar.REAL;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import ropewalk.sisal.syntax.SisalLexer;
import ropewalk.sisal.syntax.SisalParser.NamedTypeContext;
import ropewalk.sisal.syntax.SisalParser.NamesContext;
import ropewalk.sisal.syntax.SisalParser.RecordTypeContext;
import ropewalk.sisal.syntax.SisalParser.SequenceTypeContext;
import ropewalk.sisal.syntax.SisalParser.TypeContext;
import ropewalk.sisal.syntax.SisalParser.TypeDefinitionContext;
import ropewalk.sisal.syntax.SisalParser.UnionTypeContext;
import ropewalk.types.Type;

/** The type definitions of a file or a function. They may refer to each other in any order. */
final class TypeScope {
    private final Checker checker;
    private final @Nullable TypeScope outer;
    private final Map<String, TypeDefinitionContext> definitions = new LinkedHashMap<>();
    /** Empty for a faulty definition. */
    private final Map<String, Optional<Type>> resolved = new HashMap<>();
    /** What stands for each type whose definition is being read. */
    private final Map<String, Type.Recursive> backReferences = new HashMap<>();

    private final Set<String> recursive = new HashSet<>();

    TypeScope(Checker checker, @Nullable TypeScope outer, List<TypeDefinitionContext> written) {
        this.checker = checker;
        this.outer = outer;
        for (TypeDefinitionContext definition : written) {
            Name name = checker.name(definition.NAME());
            checker.log().define(Symbol.Kind.TYPE, name, null);
            if (definitions.putIfAbsent(name.key(), definition) != null) {
                checker.report(name.span(), "the type " + name + " is defined twice");
            }
        }
        List<Name> names = definitions.values().stream()
                .map(type -> checker.name(type.NAME()))
                .toList();
        names.forEach(name -> Checker.attempt(() -> reference(name)));
        if (recursive.stream().anyMatch(key -> requireNonNull(resolved.get(key)).isEmpty())) {
            // Any of the others may hold a back reference to the faulty one.
            resolved.replaceAll((key, type) -> Optional.empty());
        }
        names.stream()
                .filter(this::holdsItself)
                .findFirst()
                .ifPresent(name -> checker.report(
                        name.span(),
                        "the record " + name + " holds itself, so no value of it could end; put a union between"));
    }

    Type named(Name name) {
        return reference(name).resolved();
    }

    Type of(TypeContext type) {
        return declared(type).resolved();
    }

    private Type reference(Name name) {
        if (checker.log().isAsked(name)) {
            definitions.values().forEach(type -> checker.log().offer(checker.name(type.NAME()), false));
        }
        TypeDefinitionContext definition = definitions.get(name.key());
        if (definition == null) {
            if (outer == null) {
                throw checker.refuse(name.span(), "the type " + name + " is not defined");
            }
            return outer.named(name);
        }
        checker.log().use(name, checker.name(definition.NAME()));
        Type.Recursive back = backReferences.get(name.key());
        if (back != null) {
            recursive.add(name.key());
            return back;
        }
        Optional<Type> type = resolved.get(name.key());
        if (type == null) {
            type = Checker.attempt(() -> define(checker.name(definition.NAME()), definition.type()));
            backReferences.remove(name.key());
            resolved.put(name.key(), type);
        }
        return type.orElseThrow(Abandoned::new);
    }

    private Type define(Name name, TypeContext written) {
        Type.Recursive back = new Type.Recursive(name.text());
        backReferences.put(name.key(), back);
        Type type = checker.shallow(declared(written), name.span());
        if (back.equals(type)) {
            throw checker.refuse(name.span(), "the type " + name + " is defined as itself");
        }
        back.tie(type);
        checker.nameType(type, name.text());
        checker.log().define(Symbol.Kind.TYPE, name, type);
        return type;
    }

    private Type declared(TypeContext type) {
        return checker.nested(checker.span(type), 1, () -> structure(type));
    }

    private Type structure(TypeContext type) {
        if (type instanceof NamedTypeContext named) {
            return reference(checker.name(named.NAME()));
        }
        if (type instanceof SequenceTypeContext sequence) {
            Type element = declared(sequence.type());
            return sequence.ARRAY() != null ? new Type.ArrayOf(element) : new Type.StreamOf(element);
        }
        if (type instanceof RecordTypeContext record) {
            return checker.log().structure(new Type.RecordOf(fields(record.declaration(), Symbol.Kind.FIELD)));
        }
        if (type instanceof UnionTypeContext union) {
            return checker.log().structure(new Type.UnionOf(fields(union.tags(), Symbol.Kind.TAG)));
        }
        return scalar(type.getStart());
    }

    static Type scalar(Token word) {
        return switch (word.getType()) {
            case SisalLexer.BOOLEAN -> BOOLEAN;
            case SisalLexer.CHARACTER -> CHARACTER;
            case SisalLexer.DOUBLE_REAL -> DOUBLE;
            case SisalLexer.INTEGER -> INTEGER;
            case SisalLexer.REAL -> REAL;
            default -> Type.Scalar.NULL;
        };
    }

    /** Reads groups of the form {@code a, b: type}. Only tags may leave the type out. */
    List<Type.Field> fields(List<? extends ParserRuleContext> groups, Symbol.Kind kind) {
        List<Type.Field> fields = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        Checker.each(groups, group -> {
            TypeContext written = group.getRuleContext(TypeContext.class, 0);
            Type type = written == null ? Type.Scalar.NULL : declared(written);
            for (Name name : checker.names(group.getRuleContext(NamesContext.class, 0))) {
                if (!seen.add(name.key())) {
                    throw checker.refuse(name.span(), "there is already a " + kind.noun() + " named " + name);
                }
                fields.add(checker.log().field(kind, name, type));
            }
            return group;
        });
        return List.copyOf(fields);
    }

    private boolean holdsItself(Name name) {
        Optional<Type> type = Checker.attempt(() -> named(name));
        Set<Type> held = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Type> pending = new ArrayDeque<>(type.stream().toList());
        while (!pending.isEmpty()) {
            if (pending.pop() instanceof Type.RecordOf record) {
                record.fields().stream().map(Type.Field::type).filter(held::add).forEach(pending::push);
            }
        }
        return type.filter(held::contains).isPresent();
    }
}
