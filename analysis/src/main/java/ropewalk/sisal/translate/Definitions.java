package ropewalk.sisal.translate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalParser.DefinitionContext;
import ropewalk.sisal.syntax.SisalParser.DefinitionsContext;
import ropewalk.sisal.syntax.SisalParser.ExpressionsContext;
import ropewalk.sisal.syntax.SisalParser.NamesContext;
import ropewalk.sisal.syntax.SisalParser.TypeContext;
import ropewalk.source.Prose;
import ropewalk.types.Type;

/** The definitions of a {@code let} or of a part of a loop. A name's scope is the whole list, but it is used only below. */
final class Definitions {
    private final Scope scope;
    private final Checker checker;
    private final List<DefinitionContext> written;
    private final Map<String, Name> names = new LinkedHashMap<>();
    private final Set<String> declared = new HashSet<>();
    private final Map<String, Type> types = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Value> values = new HashMap<>();

    /** Reserves the names in {@code scope}. Until {@link #translate}, what an early use of one means can be changed. */
    Definitions(Scope scope, @Nullable DefinitionsContext list) {
        this.scope = scope;
        this.checker = scope.checker();
        this.written = list == null ? List.of() : list.definition();
        Scope.Meaning early = scope.refusal(use -> use + " is used before it has its value: the definition on line "
                + requireNonNull(names.get(use.key())).span().line() + " holds for the whole list");
        for (DefinitionContext definition : written) {
            for (Name name : namesOf(definition)) {
                if (definition.expressions() != null && names.putIfAbsent(name.key(), name) == null) {
                    scope.bind(name, early);
                }
            }
        }
    }

    /** The names that are defined, in order. */
    List<Name> names() {
        return List.copyOf(names.values());
    }

    boolean defines(Name name) {
        return names.containsKey(name.key());
    }

    /** The value of a name, or nothing if its definition is faulty. */
    Optional<Value> valueOf(Name name) {
        return Optional.ofNullable(values.get(name.key()));
    }

    void translate() {
        for (DefinitionContext definition : written) {
            if (definition.type() != null) {
                declare(definition.names(), definition.type());
                definition.declaration().forEach(group -> declare(group.names(), group.type()));
            }
            if (definition.expressions() != null) {
                define(namesOf(definition), definition.expressions());
            }
        }
    }

    private List<Name> namesOf(DefinitionContext definition) {
        List<Name> all = new ArrayList<>(checker.names(definition.names()));
        definition.declaration().forEach(group -> all.addAll(checker.names(group.names())));
        return all;
    }

    private void declare(NamesContext group, TypeContext writtenType) {
        Optional<Type> type = Checker.attempt(() -> scope.declarations().types().of(writtenType));
        for (Name name : checker.names(group)) {
            Optional.ofNullable(names.get(name.key()))
                    .ifPresent(defined -> checker.log().use(name, defined));
            if (!declared.add(name.key()) || taken.contains(name.key())) {
                checker.report(name.span(), twice(name));
            } else if (!defines(name)) {
                scope.bind(name, scope.refusal(use -> use + " is declared, but never given a value"));
            } else {
                type.ifPresent(known -> types.put(name.key(), known));
            }
        }
    }

    private static String twice(Name name) {
        return name + " is defined twice; a name keeps its one value, so choose another";
    }

    private void define(List<Name> targets, ExpressionsContext expressions) {
        Optional<List<Value>> given = Checker.attempt(() -> counted(targets, scope.values(expressions)));
        for (int i = 0; i < targets.size(); i++) {
            Name name = targets.get(i);
            int place = i;
            if (!taken.add(name.key())) {
                checker.report(name.span(), twice(name));
                values.remove(name.key());
            } else {
                given.flatMap(all -> Checker.attempt(() -> checked(name, all.get(place))))
                        .ifPresent(value -> values.put(name.key(), scope.define(name, value)));
            }
            if (!values.containsKey(name.key())) {
                scope.bindFaulty(name);
            }
        }
    }

    private List<Value> counted(List<Name> targets, List<Value> given) {
        if (given.size() != targets.size()) {
            throw checker.refuse(
                    targets.get(0).span(),
                    "this definition has " + Prose.count(targets.size(), "name") + ", but "
                            + Prose.count(given.size(), "value"));
        }
        return given;
    }

    private Value checked(Name name, Value value) {
        checker.shallow(value.type(), name.span());
        Type type = types.get(name.key());
        return type == null ? value : checker.expect(value, type, "the value of " + name);
    }
}
