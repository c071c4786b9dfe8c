package ropewalk.lesson;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Reads a lesson, as docs/lessons.md describes it. Every mistake is a {@link CompileError} at its line. */
public final class LessonFile {
    /** What a list of lessons shows. */
    public record Cover(String title, String summary) {}

    private final Source source;
    private final Path folder;
    private final List<Node> nodes;
    private Optional<Scene> scene = Optional.empty();

    private LessonFile(Source source, Path folder) {
        this.source = source;
        this.folder = folder;
        this.nodes = Markdown.blocksOf(source);
    }

    public static boolean isNamedAsOne(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".md");
    }

    /** Quick, as it analyses nothing. */
    public static Cover cover(Source source) {
        return new LessonFile(source, Path.of("")).cover();
    }

    /** Slow: this analyses the lesson's programs, its own being in {@code folder}. It runs none of them. */
    public static Lesson read(Source source, Path folder) {
        return new LessonFile(source, folder).lesson();
    }

    private Cover cover() {
        if (nodes.isEmpty() || !isHeading(nodes.get(0), 1)) {
            throw new CompileError(
                    nodes.isEmpty() ? source.line(1) : lineOf(nodes.get(0)),
                    "a lesson starts with its title, as in '# Halos'");
        }
        boolean summarised = nodes.size() > 1 && nodes.get(1) instanceof Paragraph;
        return new Cover(plain(nodes.get(0)), summarised ? plain(nodes.get(1)) : "");
    }

    private Lesson lesson() {
        Cover cover = cover();
        List<Lesson.Step> steps = new ArrayList<>();
        int start = cover.summary().isEmpty() ? 1 : 2;
        do {
            if (start >= nodes.size() || !isHeading(nodes.get(start), 2)) {
                throw new CompileError(
                        lineOf(nodes.get(Math.min(start, nodes.size() - 1))),
                        "after the title and one paragraph comes the first step, as in '## One neighbour'");
            }
            int end = start + 1;
            while (end < nodes.size() && !isHeading(nodes.get(end), 2)) {
                end++;
            }
            steps.add(step(nodes.get(start), nodes.subList(start + 1, end)));
            start = end;
        } while (start < nodes.size());
        return new Lesson(cover.title(), List.copyOf(steps));
    }

    private Lesson.Step step(Node heading, List<Node> body) {
        List<Node> views = body.stream().filter(node -> isFenced(node, "view")).toList();
        if (views.size() > 1) {
            throw new CompileError(lineOf(views.get(1)), "a step has only one view: start another step with '##'");
        }
        List<Entry> entries = views.isEmpty() ? List.of() : entriesOf(views.get(0));
        Scene shown = view(entries, lineOf(views.isEmpty() ? heading : views.get(0)));
        scene = Optional.of(shown);

        Inlines inlines = new Inlines(source, (figure, line) -> Measures.of(figure, shown, line));
        List<Block> blocks = new ArrayList<>();
        for (Node node : body) {
            if (isFenced(node, "question")) {
                blocks.add(new QuestionReader(entriesOf(node), lineOf(node), shown, inlines).read());
            } else if (!views.contains(node)) {
                blocks.addAll(new Prose(inlines).of(node));
            }
        }
        return new Lesson.Step(inlines.of(heading).plain(), shown.view(), List.copyOf(blocks));
    }

    private Scene view(List<Entry> entries, Span place) {
        Optional<Entry> program = entries.stream().findFirst().filter(Scenery::namesProgram);
        Scene before = program.map(entry -> Scenery.opening(entry, folder))
                .or(() -> scene)
                .orElseThrow(() -> new CompileError(
                        place, "the first step needs a view whose first line is 'sample: ...' or 'program: ...'"));
        Scene shown = Scenery.changed(
                before,
                entries.stream()
                        .skip(program.isPresent() ? 1 : 0)
                        .filter(entry -> !isCheck(entry))
                        .toList());
        entries.stream().filter(LessonFile::isCheck).forEach(check -> {
            Comparison comparison = Comparison.of(check, shown);
            if (!comparison.holds()) {
                throw check.mistake("this check fails. The analysis gives " + comparison.shortfall());
            }
        });
        return shown;
    }

    private List<Entry> entriesOf(Node node) {
        FencedCodeBlock block = (FencedCodeBlock) node;
        if (block.getClosingFenceLength() == null) {
            throw new CompileError(lineOf(node), "this block is never closed with ```");
        }
        return Entry.ofBlock(block.getLiteral(), source, lineOf(node).line() + 1);
    }

    private String plain(Node block) {
        Inlines inlines = new Inlines(source, (figure, line) -> {
            throw new CompileError(line, "a figure can be computed only within a step");
        });
        return inlines.of(block).plain();
    }

    private Span lineOf(Node node) {
        return Markdown.lineOf(node, source);
    }

    private static boolean isCheck(Entry entry) {
        return entry.key().equals("check");
    }

    private static boolean isHeading(Node node, int level) {
        return node instanceof Heading heading && heading.getLevel() == level;
    }

    private static boolean isFenced(Node node, String kind) {
        return node instanceof FencedCodeBlock block && block.getInfo().equalsIgnoreCase(kind);
    }
}
