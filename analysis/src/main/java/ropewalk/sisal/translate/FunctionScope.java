package ropewalk.sisal.translate;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import ropewalk.sisal.syntax.SisalParser.FunctionContext;
import ropewalk.sisal.syntax.SisalParser.TypeDefinitionContext;
import ropewalk.types.Type;

/** The types and functions that a file or a function has declared so far. */
final class FunctionScope {
    /**
     * A function that may be called.
     *
     * @param graphName its name in IF1, such as {@code outer.inner}
     */
    record Callee(String graphName, Type.Signature signature, List<String> parameterNames) {}

    private final Checker checker;
    private final @Nullable FunctionScope outer;
    private final ParserRuleContext block;
    private final TypeScope types;
    private final Map<String, Name> definitions = new HashMap<>();
    private final Map<String, Name> declared = new LinkedHashMap<>();

    /** Empty for a function whose header is faulty. */
    private final Map<String, Optional<Callee>> functions = new HashMap<>();

    FunctionScope(Checker checker, @Nullable FunctionScope outer, ParserRuleContext block) {
        this.checker = checker;
        this.outer = outer;
        this.block = block;
        this.types = new TypeScope(
                checker, outer == null ? null : outer.types, block.getRuleContexts(TypeDefinitionContext.class));
        for (FunctionContext function : block.getRuleContexts(FunctionContext.class)) {
            Name name = checker.name(function.header().NAME());
            definitions.putIfAbsent(name.key(), name);
        }
    }

    TypeScope types() {
        return types;
    }

    void declare(Name name, Optional<Callee> callee) {
        functions.put(name.key(), callee);
        declared.put(name.key(), name);
    }

    /** Notes a name of the define list. */
    void export(Name name) {
        definitionHere(name).ifPresent(definition -> checker.log().use(name, definition));
        if (checker.log().isAsked(name)) {
            definitions.values().forEach(definition -> checker.log().offer(definition, false));
        }
    }

    /** Offers the functions that can be called from here. */
    void offerFunctions() {
        Map<String, Name> visible = new LinkedHashMap<>();
        for (FunctionScope scope = this; scope != null; scope = scope.outer) {
            scope.declared.forEach(visible::putIfAbsent);
        }
        visible.values().forEach(function -> checker.log().offer(function, false));
    }

    boolean declaresHere(Name name) {
        return functions.containsKey(name.key());
    }

    Optional<Callee> find(Name name) {
        Optional<Callee> callee = functions.get(name.key());
        if (callee != null) {
            checker.log().use(name, definitionHere(name).orElse(requireNonNull(declared.get(name.key()))));
            return Optional.of(callee.orElseThrow(Abandoned::new));
        }
        return outer == null ? Optional.empty() : outer.find(name);
    }

    /** The name in the header of the first function of this block that is called so. */
    Optional<Name> definitionHere(Name name) {
        return Optional.ofNullable(definitions.get(name.key()));
    }

    /** Like {@link #definitionHere}, but also in the enclosing blocks. */
    Optional<Name> definition(Name name) {
        return definitionHere(name).or(() -> outer == null ? Optional.empty() : outer.definition(name));
    }

    boolean isParameterOfEnclosingFunction(Name name) {
        return outer != null
                && outer.block instanceof FunctionContext function
                && (function.header().declaration().stream()
                                .flatMap(group -> checker.names(group.names()).stream())
                                .anyMatch(parameter -> parameter.key().equals(name.key()))
                        || outer.isParameterOfEnclosingFunction(name));
    }
}
