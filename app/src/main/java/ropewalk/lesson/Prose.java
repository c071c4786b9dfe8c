package ropewalk.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import ropewalk.source.CompileError;

/** Reads the blocks of a step that are neither its view nor its questions. */
record Prose(Inlines inlines) {
    List<Block> of(Node node) {
        if (node instanceof Paragraph) {
            return List.of(new Block.Paragraph(inlines.of(node)));
        } else if (node instanceof Heading) {
            return List.of(new Block.Heading(inlines.of(node)));
        } else if (node instanceof FencedCodeBlock fenced) {
            return List.of(listing(fenced));
        } else if (node instanceof IndentedCodeBlock indented) {
            return List.of(new Block.Listing(indented.getLiteral().stripTrailing()));
        } else if (node instanceof BlockQuote) {
            return List.of(new Block.Aside(within(node)));
        } else if (node instanceof ListBlock) {
            return items(node);
        } else if (node instanceof TableBlock) {
            return List.of(new Block.Table(Markdown.children(node).stream()
                    .flatMap(section -> Markdown.children(section).stream())
                    .map(row -> Markdown.children(row).stream().map(inlines::of).toList())
                    .toList()));
        }
        // What is left is the definition of a link, which shows nothing.
        return List.of();
    }

    /** A misspelt {@code question} must not be shown as a listing, answer and all. */
    private Block listing(FencedCodeBlock fenced) {
        if (!List.of("", "sisal", "text", "java", "c", "fortran").contains(fenced.getInfo())) {
            throw new CompileError(
                    Markdown.lineOf(fenced, inlines.source()),
                    "a '" + fenced.getInfo()
                            + "' block cannot stand here: a listing is marked sisal, java, c, fortran or text,"
                            + " and a view or question stands outside lists and quotations");
        }
        return new Block.Listing(fenced.getLiteral().stripTrailing());
    }

    private List<Block> items(Node list) {
        List<Block> items = new ArrayList<>();
        for (Node item : Markdown.children(list)) {
            String marker = list instanceof OrderedList ordered
                    ? (Objects.requireNonNullElse(ordered.getMarkerStartNumber(), 1) + items.size()) + "."
                    : "•";
            items.add(new Block.Item(marker, within(item)));
        }
        return items;
    }

    private List<Block> within(Node parent) {
        return Markdown.children(parent).stream()
                .flatMap(child -> of(child).stream())
                .toList();
    }
}
