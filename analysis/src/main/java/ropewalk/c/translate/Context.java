package ropewalk.c.translate;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import ropewalk.c.preprocess.Preprocessed;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.source.Span;

/** What the parts of the translator share, and the list to which they add steps. */
final class Context {
    final Preprocessed text;
    final Problems problems = new Problems();
    final Symbols symbols = new Symbols();
    final Macros macros;
    final Operators operators;
    final Invariance invariance;

    /** The functions that the file defines, anywhere in it. */
    final Set<String> defined = new HashSet<>();

    /** The counters of the counted loops around the present statement. */
    final Set<Variable> counters = new HashSet<>();

    private List<Step> steps = new ArrayList<>();

    /** A result, and the steps that must run before it is used. */
    record Prepared<T>(List<Step> steps, T result) {}

    Context(Preprocessed text) {
        this.text = text;
        macros = new Macros(text, symbols);
        operators = new Operators(macros, problems);
        invariance = new Invariance(symbols);
    }

    void add(Step step) {
        steps.add(step);
    }

    void addAll(List<Step> more) {
        steps.addAll(more);
    }

    <T> Prepared<T> prepare(Supplier<T> work) {
        List<Step> outer = steps;
        steps = new ArrayList<>();
        try {
            T result = work.get();
            return new Prepared<>(List.copyOf(steps), result);
        } finally {
            steps = outer;
        }
    }

    List<Step> collect(Runnable work) {
        return prepare(() -> {
                    work.run();
                    return true;
                })
                .steps();
    }

    /** Declares a variable that no name in the source can reach. */
    Variable temporary(String name, Arithmetic type, Span span) {
        Symbol symbol = new Symbol(name, Symbol.Kind.OBJECT, type, Declaration.Scope.LOCAL, span);
        symbols.keep(symbol);
        add(new Step.Declare(symbol.variable(), span));
        return symbol.variable();
    }

    /** Keeps a value as it is now. */
    Value hold(String name, Value value, Span span) {
        if (value.expr() instanceof Expr.Constant) {
            return value;
        }
        Variable held = temporary(name, value.type(), span);
        add(new Step.Assign(held, value.expr(), span));
        return new Value(held, value.type());
    }
}
