package ropewalk.aligned;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;
import ropewalk.parsing.ParseTrees;
import ropewalk.sets.Affine;
import ropewalk.sisal.syntax.SisalParser;
import ropewalk.sisal.syntax.SisalParser.BinaryContext;
import ropewalk.sisal.syntax.SisalParser.ConstantContext;
import ropewalk.sisal.syntax.SisalParser.DefinitionContext;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.sisal.syntax.SisalParser.GeneratorContext;
import ropewalk.sisal.syntax.SisalParser.GroupContext;
import ropewalk.sisal.syntax.SisalParser.NameOrCallContext;
import ropewalk.sisal.syntax.SisalParser.SubscriptContext;
import ropewalk.sisal.syntax.SisalParser.UnaryContext;

/**
 * Value numbering for one scope of a nest. Two references with equal forms read the same element, however they are
 * spelt. The analysis cannot tell this, as it sees only one of them.
 */
final class Meanings {
    /** The form treats all arithmetic as that of integers, so it is used only for subscripts; the number is exact. */
    private record Binding(String number, Affine form) {}

    private final Map<Object, String> numbers;
    private final @Nullable Meanings outer;
    private final Map<String, Binding> bindings = new HashMap<>();

    Meanings() {
        this.numbers = new HashMap<>();
        this.outer = null;
    }

    Meanings(Meanings outer) {
        this.numbers = outer.numbers;
        this.outer = outer;
    }

    void define(DefinitionContext definition) {
        List<String> names = Syntax.defined(definition);
        List<ExpressionContext> values = definition.expressions().expression();
        String whole = numberOf(definition.expressions());
        for (int i = 0; i < names.size(); i++) {
            String number = number(List.of(whole, i));
            Affine form = names.size() == values.size() ? formOf(values.get(i)) : Affine.variable(number);
            bindings.put(names.get(i), new Binding(number, form));
        }
    }

    /** Binds the names of a level that has {@code depth} others around it. Gives a number for its iterations. */
    String generate(List<GeneratorContext> generators, int depth) {
        List<String> sources = generators.stream()
                .map(generator -> numberOf(generator.expressions()) + "/"
                        + Syntax.defined(generator).size())
                .toList();
        String level = number(List.of(sources, depth));
        int place = 0;
        for (GeneratorContext generator : generators) {
            for (String name : Syntax.defined(generator)) {
                String number = number(List.of(level, place++));
                bindings.put(name, new Binding(number, Affine.variable(number)));
            }
        }
        return level;
    }

    /** Binds a name to a value that is like no other. */
    void hide(String name) {
        String number = number(new Object());
        bindings.put(name, new Binding(number, Affine.variable(number)));
    }

    Affine formOf(ExpressionContext expression) {
        Affine form = linear(expression);
        // Forms that fit in 32 bits can be combined without overflow.
        boolean fits = form != null
                && Stream.concat(
                                Stream.of(form.constant()),
                                form.variables().stream().map(form::coefficient))
                        .allMatch(value -> Math.abs(value) <= Integer.MAX_VALUE);
        return form != null && fits ? form : Affine.variable(numberOf(expression));
    }

    private @Nullable Affine linear(ExpressionContext expression) {
        if (expression instanceof NameOrCallContext name && name.call == null) {
            Binding binding = find(Syntax.key(name));
            return binding == null ? null : binding.form();
        } else if (expression instanceof ConstantContext constant && constant.WHOLE() != null) {
            return Affine.of(Long.parseLong(constant.getText()));
        } else if (expression instanceof GroupContext group
                && group.expressions().expression().size() == 1) {
            return formOf(group.expressions().expression(0));
        } else if (expression instanceof UnaryContext unary && unary.operator.getType() == SisalParser.MINUS) {
            return formOf(unary.expression()).negate();
        } else if (expression instanceof BinaryContext binary) {
            return arithmetic(binary.operator.getType(), formOf(binary.expression(0)), formOf(binary.expression(1)));
        } else if (expression instanceof SubscriptContext element && element.values == null) {
            Affine form = formOf(element.expression());
            for (ExpressionContext index : element.expressions(0).expression()) {
                form = Affine.variable(number(List.of(form, formOf(index))));
            }
            return form;
        }
        return null;
    }

    private static @Nullable Affine arithmetic(int operator, Affine a, Affine b) {
        return switch (operator) {
            case SisalParser.PLUS -> a.plus(b);
            case SisalParser.MINUS -> a.minus(b);
            case SisalParser.TIMES ->
                a.isConstant() ? b.times(a.constant()) : b.isConstant() ? a.times(b.constant()) : null;
            default -> null;
        };
    }

    /** Equal for pieces of the same tokens, whose names mean the same. */
    private String numberOf(ParseTree piece) {
        return number(ParseTrees.all(piece, TerminalNode.class).stream()
                .map(this::word)
                .toList());
    }

    private String word(TerminalNode token) {
        if (token.getSymbol().getType() != SisalParser.NAME) {
            return token.getText();
        }
        Binding binding = find(Syntax.key(token));
        return Syntax.key(token) + (binding == null ? "" : binding.number());
    }

    private String number(Object value) {
        return numbers.computeIfAbsent(value, unused -> "#" + numbers.size());
    }

    private @Nullable Binding find(String name) {
        Binding binding = bindings.get(name);
        return binding != null || outer == null ? binding : outer.find(name);
    }
}
