package ropewalk.c.translate;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.ParserRuleContext;
import ropewalk.c.preprocess.Directive;
import ropewalk.c.preprocess.Preprocessed;
import ropewalk.c.syntax.Word;
import ropewalk.c.translate.Operand.Value;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.source.Span;

/** Keeps the names of integer macros as variables, and puts their values in where a name will not do. */
final class Macros {
    private final Preprocessed text;
    private final Symbols symbols;
    private final Map<String, Symbol> named = new HashMap<>();
    private final Map<Variable, Expr> values = new HashMap<>();
    private final Map<String, Long> folded = new HashMap<>();
    private final Map<Variable, Expr> pinned = new HashMap<>();

    Macros(Preprocessed text, Symbols symbols) {
        this.text = text;
        this.symbols = symbols;
    }

    /** The variable of the macro whose whole replacement a phrase is, if that is an integer, or else its value. */
    Value name(ParserRuleContext phrase, Value value) {
        String name = Word.originOf(phrase.getStart()).opens();
        if (name == null
                || !name.equals(Word.originOf(phrase.getStop()).closes())
                || !text.isSteady(name)
                || !Exprs.isIntegral(value.type().type())
                || !isConstant(value.expr())) {
            return value;
        }
        Expr constant = valueOf(value.expr());
        Symbol symbol = named.computeIfAbsent(name, unused -> {
            Directive definition =
                    Objects.requireNonNull(text.history().get(name)).get(0).definition();
            Span span = definition == null ? Word.span(phrase) : definition.span();
            Symbol made = new Symbol(name, Symbol.Kind.OBJECT, value.type(), Declaration.Scope.MACRO, span);
            made.initial = List.of(constant);
            values.put(made.variable(), constant);
            symbols.keep(made);
            return made;
        });
        // A macro that names a constant may mean another in another scope.
        return symbol.initial.get(0).equals(constant) && symbol.type == value.type()
                ? new Value(symbol.variable(), value.type())
                : value;
    }

    boolean isConstant(Expr expression) {
        return values.keySet().containsAll(Trees.free(expression)) && valueOf(expression) instanceof Expr.Constant;
    }

    /** The value of a constant, or else the expression as it is. */
    Expr folded(Expr expression) {
        return isConstant(expression) ? substituted(expression) : expression;
    }

    /** An expression with values in place of all its macros. */
    Expr substituted(Expr expression) {
        for (Variable variable : Trees.free(expression)) {
            Expr value = values.get(variable);
            if (value != null) {
                folded.put(variable.name(), Exprs.valueOf(value).orElseThrow());
            }
        }
        return valueOf(expression);
    }

    /** Folds a constant, and its macros in the rest of the function, so that a stride and its bound still agree. */
    Expr pinned(Expr expression) {
        if (!isConstant(expression)) {
            return expression;
        }
        Trees.free(expression).forEach(variable -> pinned.put(variable, valueOf(variable)));
        return substituted(expression);
    }

    /** Ends a function, and gives the rule that folds what was pinned in it. */
    UnaryOperator<Expr> unpin() {
        Map<Variable, Expr> all = Map.copyOf(pinned);
        pinned.clear();
        return expression ->
                Trees.reads(expression, all.keySet()) ? Folding.foldAll(Trees.substitute(expression, all)) : expression;
    }

    /** The macros that became variables. */
    Set<String> names() {
        return Set.copyOf(named.keySet());
    }

    /** The named macros whose values were put in somewhere. */
    Map<String, Long> foldedValues() {
        return Map.copyOf(folded);
    }

    private Expr valueOf(Expr expression) {
        return Folding.foldAll(Trees.substitute(expression, values));
    }
}
