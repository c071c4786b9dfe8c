package ropewalk.c.translate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Variable;

/** The names in scope, and the variables of the whole file. */
final class Symbols {
    private final Deque<Map<String, Symbol>> scopes = new ArrayDeque<>(List.of(new HashMap<>()));
    private final Map<Variable, Symbol> variables = new LinkedHashMap<>();

    <T> T inScope(Supplier<T> work) {
        scopes.push(new HashMap<>());
        try {
            return work.get();
        } finally {
            scopes.pop();
        }
    }

    boolean atFileLevel() {
        return scopes.size() == 1;
    }

    @Nullable
    Symbol find(String name) {
        for (Map<String, Symbol> scope : scopes) {
            Symbol symbol = scope.get(name);
            if (symbol != null) {
                return symbol;
            }
        }
        return null;
    }

    @Nullable
    Symbol findHere(String name) {
        return scopes.element().get(name);
    }

    @Nullable
    Symbol findInFile(String name) {
        return scopes.getLast().get(name);
    }

    void bind(Symbol symbol) {
        scopes.element().put(symbol.name, symbol);
    }

    void bindInFile(Symbol symbol) {
        scopes.getLast().put(symbol.name, symbol);
    }

    /** Makes a symbol's variable, if it has one, part of the unit. */
    void keep(Symbol symbol) {
        if (symbol.variable != null) {
            variables.put(symbol.variable, symbol);
        }
    }

    /** The symbol of a variable that was kept, or of a parameter in scope. */
    Symbol of(Variable variable) {
        Symbol kept = variables.get(variable);
        return kept != null ? kept : Objects.requireNonNull(find(variable.name()), variable.name());
    }

    List<Symbol> kept() {
        return List.copyOf(variables.values());
    }
}
