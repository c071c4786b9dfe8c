package ropewalk.nest;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;

/** Gives each symbol of a program one name. It grows only while the program is being outlined. */
public final class Symbols {
    private final Map<Symbol, String> names = new HashMap<>();
    private final Map<String, Symbol> meanings = new HashMap<>();

    private final Set<Variable> carried;

    Symbols(Set<Variable> carried) {
        this.carried = carried;
    }

    public Symbol meaning(String name) {
        return Objects.requireNonNull(meanings.get(name), name);
    }

    /** Whether a form depends on a variable that passes the test. Names that are not symbols are passed over. */
    public boolean dependsOn(Affine form, Predicate<Variable> test) {
        return form.variables().stream()
                .map(meanings::get)
                .filter(Objects::nonNull)
                .anyMatch(symbol -> symbol.variables().stream().anyMatch(test));
    }

    Affine of(Symbol symbol) {
        return Affine.variable(names.computeIfAbsent(symbol, this::christen));
    }

    private String christen(Symbol symbol) {
        String name = distinct(spell(symbol), meanings.keySet());
        meanings.put(name, symbol);
        return name;
    }

    private String spell(Symbol symbol) {
        if (symbol instanceof Symbol.Bound bound) {
            String dimension = bound.dimension() == 0 ? "" : "," + (bound.dimension() + 1);
            return (bound.upper() ? "high(" : "low(") + bound.array().name() + dimension + ")";
        }
        Symbol.Value value = (Symbol.Value) symbol;
        return value.expression() instanceof Variable variable
                ? (carried.contains(variable) ? "old " : "") + variable.name()
                : "(" + Spelling.of(value.expression()) + ")";
    }

    /** The name, with as many primes as make it new. */
    static String distinct(String name, Set<String> taken) {
        return taken.contains(name) ? distinct(name + "'", taken) : name;
    }
}
