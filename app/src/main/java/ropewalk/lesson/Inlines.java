package ropewalk.lesson;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import ropewalk.lesson.Phrase.Run;
import ropewalk.lesson.Phrase.Style;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Reads Markdown's inline text. Code that starts with {@code =} is a figure, and {@code figures} gives its value. */
record Inlines(Source source, BiFunction<String, Span, Value> figures) {
    private static final String NUMBER = "-?[0-9]{1,4}(/[1-9][0-9]{0,3})?";
    private static final Pattern ROW = Pattern.compile(NUMBER + "( " + NUMBER + "){0,7}");

    Phrase of(Node block) {
        return phrase(block, node -> Markdown.lineOf(node, source));
    }

    Phrase of(Entry entry) {
        return phrase(Markdown.phrase(entry.value()), node -> entry.line());
    }

    private Phrase phrase(Node root, Function<Node, Span> lines) {
        List<Run> runs = new ArrayList<>();
        collect(root, Set.of(), lines, runs);
        return new Phrase(List.copyOf(runs));
    }

    private void collect(Node node, Set<Style> styles, Function<Node, Span> lines, List<Run> runs) {
        if (node instanceof Text text) {
            runs.add(new Run(text.getLiteral(), styles));
        } else if (node instanceof HtmlInline html) {
            runs.add(new Run(html.getLiteral(), styles));
        } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
            runs.add(new Run(node instanceof SoftLineBreak ? " " : "\n", styles));
        } else if (node instanceof Code code) {
            runs.add(code(code.getLiteral(), styles, lines.apply(node)));
        } else if (node instanceof Image) {
            throw new CompileError(lines.apply(node), "a lesson cannot show an image: set a view instead");
        } else {
            Set<Style> inner = node instanceof Emphasis
                    ? plus(styles, Style.EMPHASIS)
                    : node instanceof StrongEmphasis ? plus(styles, Style.STRONG) : styles;
            Markdown.children(node).forEach(child -> collect(child, inner, lines, runs));
            if (node instanceof Link link
                    && !runs.isEmpty()
                    && !runs.get(runs.size() - 1).text().equals(link.getDestination())) {
                runs.add(new Run(" (" + link.getDestination() + ")", styles));
            }
        }
    }

    private Run code(String literal, Set<Style> styles, Span line) {
        boolean computed = literal.matches("=\\s*\\p{Alpha}.*");
        String text = computed ? figures.apply(literal.substring(1), line).toString() : literal;
        Set<Style> marked = computed ? plus(styles, Style.COMPUTED) : styles;
        if (isMatrix(text)) {
            return new Run(text, plus(marked, Style.MATRIX));
        }
        return new Run(text, computed ? marked : plus(marked, Style.CODE));
    }

    private static boolean isMatrix(String text) {
        if (!text.startsWith("[") || !text.endsWith("]")) {
            return false;
        }
        List<String> rows = List.of(text.substring(1, text.length() - 1).split("; ", -1));
        return rows.stream().allMatch(ROW.asMatchPredicate())
                && rows.stream()
                                .map(row -> row.split(" ", -1).length)
                                .distinct()
                                .count()
                        == 1;
    }

    private static Set<Style> plus(Set<Style> styles, Style another) {
        Set<Style> all = EnumSet.of(another);
        all.addAll(styles);
        return all;
    }
}
