package ropewalk.lesson;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** The Markdown that lessons are written in: CommonMark with tables, and without HTML or rules. */
final class Markdown {
    private static final Parser DOCUMENTS = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .enabledBlockTypes(Set.of(
                    Heading.class, FencedCodeBlock.class, IndentedCodeBlock.class, BlockQuote.class, ListBlock.class))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();
    private static final Parser PHRASES =
            Parser.builder().enabledBlockTypes(Set.of()).build();

    private Markdown() {}

    static List<Node> blocksOf(Source source) {
        return children(DOCUMENTS.parse(source.text().replaceFirst("^\uFEFF", "")));
    }

    /** One line, in which nothing starts a list or a heading. */
    static Node phrase(String text) {
        return PHRASES.parse(text);
    }

    static List<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }

    /** The line at which a node starts. */
    static Span lineOf(Node node, Source source) {
        return node.getSourceSpans().isEmpty()
                ? lineOf(node.getParent(), source)
                : source.line(Math.min(node.getSourceSpans().get(0).getLineIndex() + 1, source.lineCount()));
    }
}
