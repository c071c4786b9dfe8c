package ropewalk.sets;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads a set or a relation in isl's notation: the parameters, then parts that each have tuples and a condition. */
final class NotationParser {
    /** The points of one part, and the length of each of its tuples. */
    private record Part(IntegerSet points, List<Integer> shape) {}

    private final Tokens tokens;
    private final ExpressionParser expressions;
    private final FormulaParser formulas;
    private final boolean relation;
    private final List<String> parameters = new ArrayList<>();
    private final List<String> parameterVariables = new ArrayList<>();

    private NotationParser(String text, boolean relation) {
        this.tokens = new Tokens(text);
        this.expressions = new ExpressionParser(tokens);
        this.formulas = new FormulaParser(tokens, expressions);
        this.relation = relation;
    }

    static IntegerSet set(String text) {
        return new NotationParser(text, false).whole().points();
    }

    static Relation relation(String text) {
        Part whole = new NotationParser(text, true).whole();
        return Relation.of(whole.points(), whole.shape().get(0));
    }

    private Part whole() {
        if (tokens.accept("[")) {
            parameters();
        }
        tokens.expect("{");
        Part whole = part();
        while (tokens.accept(";") && !tokens.isAt(0, "}")) {
            int offset = tokens.offset();
            Part part = part();
            if (!part.shape().equals(whole.shape())) {
                throw tokens.error(offset, "this part does not have as many dimensions as the first");
            }
            whole = new Part(whole.points().union(part.points()), whole.shape());
        }
        tokens.expect("}");
        if (tokens.kind(0) != Tokens.Kind.END) {
            throw tokens.expected("nothing after '}'");
        }
        return whole;
    }

    private void parameters() {
        while (!tokens.accept("]")) {
            expectCommaAfter(parameters.size());
            int offset = tokens.offset();
            String name = tokens.name();
            if (parameters.contains(name)) {
                throw tokens.error(offset, "the parameter " + Tokens.spell(name) + " is declared twice");
            }
            parameters.add(name);
            parameterVariables.add(expressions.declare(name));
        }
        tokens.expect("->");
    }

    private Part part() {
        Map<String, String> outer = expressions.scope();
        List<String> names = new ArrayList<>();
        List<String> variables = new ArrayList<>();
        // A condition on the parameters alone needs no tuple.
        IntegerSet condition = !relation && tokens.isAt(0, ":") ? FormulaParser.truth() : tuple("i", names, variables);
        int inputs = names.size();
        if (relation) {
            tokens.expect("->");
            condition = condition.intersect(tuple("o", names, variables));
        } else if (tokens.isAt(0, "->")) {
            throw tokens.error(tokens.offset(), "expected a set, but this is a relation");
        }
        if (tokens.accept(":") && !tokens.isAt(0, "}", ";")) {
            condition = condition.intersect(formulas.formula());
        }
        expressions.restore(outer);
        List<Piece> pieces =
                condition.regroup(new Space(parameterVariables, variables)).pieces();
        return new Part(
                new IntegerSet(Space.renaming(parameters, names), pieces), List.of(inputs, names.size() - inputs));
    }

    /** An entry is a new name, a new name with its value, or only a value. Returns what the values say. */
    private IntegerSet tuple(String stem, List<String> names, List<String> variables) {
        if (tokens.kind(0) == Tokens.Kind.NAME && tokens.isAt(1, "[")) {
            throw tokens.error(tokens.offset(), "a tuple cannot have a name: keep a set for each statement");
        }
        tokens.expect("[");
        IntegerSet values = FormulaParser.truth();
        for (int position = 0; !tokens.accept("]"); position++) {
            expectCommaAfter(position);
            boolean named = tokens.kind(0) == Tokens.Kind.NAME
                    && !expressions.scope().containsKey(tokens.text(0))
                    && (tokens.isAt(1, ",", "]", "=") || tokens.kind(1) != Tokens.Kind.SYMBOL);
            String name = named ? tokens.name() : stem + position;
            String variable = named ? expressions.declare(name) : expressions.newVariable();
            names.add(name);
            variables.add(variable);
            if (!named || tokens.accept("=")) {
                values = values.intersect(formulas.definition(variable));
            }
        }
        return values;
    }

    private void expectCommaAfter(int entries) {
        if (entries > 0 && !tokens.accept(",")) {
            throw tokens.expected("',' or ']'");
        }
    }
}
