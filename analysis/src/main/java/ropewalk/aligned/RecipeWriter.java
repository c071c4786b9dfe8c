package ropewalk.aligned;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.types.Type;

/** Writes a recipe as lines of SISAL, with reserved words in capitals if the nest has them so. */
record RecipeWriter(boolean capitals, Type.Scalar scalar) {
    static final String INDENT = "  ";

    static String word(String words, boolean capitals) {
        return capitals ? words.toUpperCase(Locale.ROOT) : words;
    }

    /** The lines after {@code lead}, each under the first. */
    static List<String> hanging(String lead, List<String> lines) {
        List<String> all = new ArrayList<>();
        lines.forEach(line -> all.add((all.isEmpty() ? lead : " ".repeat(lead.length())) + line));
        return all;
    }

    List<String> lines(Recipe recipe) {
        if (recipe instanceof Recipe.Element element) {
            return List.of(Syntax.text(element.syntax()));
        } else if (recipe instanceof Recipe.Filler filler) {
            int dimensions = filler.dimensions();
            return List.of(word("array[1: ".repeat(dimensions)) + zero() + "]".repeat(dimensions));
        } else if (recipe instanceof Recipe.Within within) {
            return within.step() instanceof Step.Level ? loop(within) : let(within);
        }
        return choice((Recipe.Choice) recipe);
    }

    private List<String> loop(Recipe.Within outermost) {
        List<String> headers = new ArrayList<>(List.of(header(outermost.step())));
        Set<String> names = new HashSet<>(outermost.step().binds());
        Recipe rest = outermost.rest();
        // A dot cannot be crossed, and one loop cannot have a name twice.
        while (outermost.step().pieces().size() == 1
                && rest instanceof Recipe.Within inner
                && inner.step() instanceof Step.Level level
                && level.pieces().size() == 1
                && Collections.disjoint(names, level.binds())) {
            headers.add(header(level));
            names.addAll(level.binds());
            rest = inner.rest();
        }
        List<String> lines = new ArrayList<>(List.of(word("for ") + String.join(word(" cross "), headers)));
        lines.addAll(after(word("returns array of"), lines(rest)));
        lines.add(word("end for"));
        return lines;
    }

    private List<String> let(Recipe.Within within) {
        List<String> definitions =
                within.step().pieces().stream().map(Syntax::text).toList();
        List<String> lines = hanging(word("let "), definitions);
        for (int i = 0; i < lines.size() - 1; i++) {
            lines.set(i, lines.get(i) + ";");
        }
        lines.addAll(after(word("in"), lines(within.rest())));
        lines.add(word("end let"));
        return lines;
    }

    private List<String> choice(Recipe.Choice first) {
        List<String> lines = new ArrayList<>();
        Recipe rest = first;
        while (rest instanceof Recipe.Choice choice) {
            String opening = word(lines.isEmpty() ? "if " : "elseif ") + test(choice.test()) + word(" then");
            lines.addAll(after(opening, lines(choice.then())));
            rest = choice.otherwise();
        }
        lines.addAll(after(word("else"), lines(rest)));
        lines.add(word("end if"));
        return lines;
    }

    private String test(Step step) {
        if (!(step instanceof Step.Entered level)) {
            return Syntax.text(step.pieces().get(0));
        }
        List<ExpressionContext> bounds = level.pieces().get(0).expressions().expression();
        return bounds.size() == 2
                ? Syntax.text(bounds.get(0)) + " <= " + Syntax.text(bounds.get(1))
                : word("for ") + header(level) + word(" returns value of sum true end for");
    }

    private String header(Step level) {
        return level.pieces().stream().map(Syntax::text).collect(Collectors.joining(word(" dot ")));
    }

    /** One line follows the opening words, and several go below them. */
    private static List<String> after(String opening, List<String> body) {
        if (body.size() == 1) {
            return List.of(opening + " " + body.get(0));
        }
        List<String> lines = new ArrayList<>(List.of(opening));
        lines.addAll(hanging(INDENT, body));
        return lines;
    }

    private String zero() {
        return switch (scalar) {
            case BOOLEAN -> word("false");
            case CHARACTER -> "' '";
            case INTEGER, LONG -> "0";
            case REAL -> "0.0";
            case DOUBLE -> word("0d0");
            case NULL -> word("nil");
        };
    }

    private String word(String words) {
        return word(words, capitals);
    }
}
