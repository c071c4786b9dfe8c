package ropewalk.looplanguage;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** The names of one file, and where each can be seen. */
final class Names {
    private final Source source;
    private final Deque<Map<String, Declaration>> scopes = new ArrayDeque<>(List.of(new HashMap<>()));
    private final Map<Variable, Declaration> declarations = new LinkedHashMap<>();

    Names(Source source) {
        this.source = source;
    }

    Span span(Token token) {
        return new Span(source, token.getStartIndex(), Math.max(token.getStartIndex(), token.getStopIndex() + 1));
    }

    Span span(ParserRuleContext rule) {
        return new Span(source, rule.getStart().getStartIndex(), rule.getStop().getStopIndex() + 1);
    }

    Map<Variable, Declaration> declarations() {
        return declarations;
    }

    boolean isOutermost() {
        return scopes.size() == 1;
    }

    <T> T inNewScope(Supplier<T> work) {
        scopes.push(new HashMap<>());
        T result = work.get();
        scopes.pop();
        return result;
    }

    Variable declare(Declaration declaration) {
        String name = declaration.variable().name();
        for (Map<String, Declaration> scope : scopes) {
            Declaration earlier = scope.get(name);
            if (earlier != null) {
                throw new CompileError(
                        declaration.span(),
                        name + " is already declared, on line " + earlier.span().line());
            }
        }
        scopes.element().put(name, declaration);
        declarations.put(declaration.variable(), declaration);
        return declaration.variable();
    }

    Variable find(Token name) {
        return scopes.stream()
                .map(scope -> scope.get(name.getText()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new CompileError(
                        span(name), name.getText() + " is not declared as a symbol, an array, a scalar or an index"))
                .variable();
    }
}
