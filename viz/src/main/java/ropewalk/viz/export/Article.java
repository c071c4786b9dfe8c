package ropewalk.viz.export;

import java.util.List;
import ropewalk.viz.draw.Figure;

/** A document apart from its format. All its strings are plain text. */
public record Article(String title, String subtitle, List<Block> blocks) {
    public sealed interface Block {}

    public record Section(String title) implements Block {}

    public record Subsection(String title) implements Block {}

    public record Paragraph(String text) implements Block {}

    /** The caption may be empty. */
    public record Picture(Figure figure, String caption) implements Block {}

    /** Code, shown with its line numbers. */
    public record Listing(String text) implements Block {
        private static final int TAB = 4;

        /** Without a byte-order mark, line ends or tabs. */
        List<String> lines() {
            return text.replaceFirst("^\uFEFF", "")
                    .lines()
                    .map(Listing::expandTabs)
                    .toList();
        }

        private static String expandTabs(String line) {
            StringBuilder out = new StringBuilder();
            line.chars().forEach(c -> out.append(c == '\t' ? " ".repeat(TAB - out.length() % TAB) : (char) c));
            return out.toString();
        }
    }
}
