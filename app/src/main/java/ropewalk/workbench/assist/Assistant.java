package ropewalk.workbench.assist;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.procedure.Unit;
import ropewalk.regions.Verdict;
import ropewalk.sisal.assist.Blocks;
import ropewalk.sisal.assist.Completion;
import ropewalk.sisal.assist.Renaming;
import ropewalk.sisal.assist.SisalFile;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.workbench.editor.VerdictSign;
import ropewalk.workbench.model.Buffer;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Failures;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.model.Tabs;

/** Understands the active buffer as it is typed: its outline, what a place means, where a name leads, and renaming. */
public final class Assistant {
    /** One version of a SISAL file, understood. */
    public record Reading(SisalFile file, Blocks blocks) {}

    /** What there is to say about a place. The last two may be empty. */
    public record Explanation(List<Diagnostic> problems, String declaration, String remark) {}

    private record Place(Buffer buffer, int offset) {}

    private static final long TYPING_PAUSE_MILLIS = 60;

    private final Session session;
    private final Tabs tabs;
    private final Derived<Reading> reading;
    private final Derived<Glossary> glossary;
    private final Deque<Place> trail = new ArrayDeque<>();

    public Assistant(Session session) {
        this.session = session;
        tabs = session.tabs();
        reading = new Derived<>(
                session.workers(), this::read, tabs.text(), tabs.active().flatMap(Buffer::saved));
        glossary = new Derived<>(
                session.workers(),
                () -> glossing(session),
                tabs.text(),
                tabs.active().flatMap(Buffer::saved),
                session.program().written().value());
    }

    /** The work of understanding the active buffer, if that is imperative. */
    static Optional<Callable<Glossary>> glossing(Session session) {
        List<Unit> units = session.program()
                .written()
                .get()
                .map(ImperativeCompilation::written)
                .orElse(List.of());
        return Optional.of(session.tabs().active().get().source())
                .filter(source -> source.language().isImperative())
                .map(source -> () -> new Glossary(source, units));
    }

    /** Present for an imperative file. */
    public Derived<Glossary> glossary() {
        return glossary;
    }

    /** Present for a SISAL file. */
    public Derived<Reading> reading() {
        return reading;
    }

    /** The brackets or words that pair with those at the caret. */
    public List<Span> pairs() {
        return current()
                .map(now -> now.blocks().matchAt(buffer().caret()))
                .or(() -> currentGlossary().map(now -> now.code().bracketsAt(buffer().caret())))
                .orElse(List.of());
    }

    /** The places that name the same thing as the name at the caret. */
    public List<Span> occurrences() {
        return current()
                .map(now -> now.file().occurrences(buffer().caret()))
                .or(() -> currentGlossary().map(now -> now.occurrences(buffer().caret())))
                .orElse(List.of());
    }

    /** The problems of the text as it is now. */
    public List<Diagnostic> problems() {
        return session.problems().all().getValue().stream()
                .filter(problem -> isCurrent(problem.span()))
                .toList();
    }

    /** A span of another file, or of an earlier text, would mark the wrong characters. */
    public boolean isCurrent(Span span) {
        return buffer().isHomeOf(span)
                && span.source().text().equals(buffer().text().get());
    }

    /** What is underlined for a problem: no more than its first line, and a character at least if that has one. */
    public static Span underlined(Diagnostic problem) {
        Span span = problem.span();
        int end = Math.min(
                Math.max(span.end(), span.start() + 1),
                span.source().line(span.line()).end());
        return new Span(span.source(), Math.max(0, Math.min(span.start(), end - 1)), end);
    }

    public Optional<Explanation> explain(int offset) {
        List<Diagnostic> problems = problems().stream()
                .filter(problem -> underlined(problem).start() <= offset
                        && offset <= underlined(problem).end())
                .toList();
        return current()
                .flatMap(now -> now.file().hover(offset))
                .map(hover -> new Explanation(problems, hover.declaration(), hover.remark()))
                .or(() -> currentGlossary()
                        .flatMap(now -> now.entryAt(offset))
                        .map(entry -> new Explanation(problems, entry.declaration(), entry.remark())))
                .or(() ->
                        verdictAt(offset).map(verdict -> new Explanation(problems, "", VerdictSign.sentence(verdict))))
                .or(() -> problems.isEmpty() ? Optional.empty() : Optional.of(new Explanation(problems, "", "")));
    }

    /** Moves the caret to the next problem of the buffer, or round to its first. */
    public void goToNextProblem() {
        List<Integer> starts = problems().stream()
                .map(problem -> underlined(problem).start())
                .sorted()
                .toList();
        Stream.concat(starts.stream().filter(start -> start > buffer().caret()), starts.stream())
                .findFirst()
                .ifPresent(buffer()::moveTo);
    }

    public void goToPartner() {
        goTo((source, caret, others) -> source.language().isImperative()
                ? BareCode.of(source).bracketsAt(caret).stream().skip(1).findFirst()
                : new Blocks(source).partnerAt(caret));
    }

    public void goToDefinition() {
        Optional<Callable<Glossary>> imperative = glossing(session);
        goTo((source, caret, others) -> imperative.isPresent()
                ? imperative.get().call().definition(caret)
                : SisalFile.of(source)
                        .definition(
                                caret,
                                others.stream()
                                        .filter(other -> !other.isIf1())
                                        .map(SisalFile::of)
                                        .toList()));
    }

    /** Returns to where the last jump began. */
    public void goBack() {
        trail.removeIf(place -> !tabs.all().contains(place.buffer()));
        Optional.ofNullable(trail.poll()).ifPresent(place -> {
            tabs.select(place.buffer());
            place.buffer().moveTo(place.offset());
        });
    }

    public String wordAtCaret() {
        String text = buffer().text().get();
        return text.substring(Completion.wordStart(text, buffer().caret()), Completion.wordEnd(text, buffer().caret()));
    }

    /** Renames what the caret is on, in all the program's files, and then tells the reason if it would not. */
    public void rename(String name, Consumer<Optional<String>> then) {
        if (!buffer().isSisal()) {
            then.accept(Optional.of("names are changed only in SISAL: use Replace, with whole words"));
            return;
        }
        Map<Source, Buffer> buffers = new LinkedHashMap<>();
        Stream.concat(Stream.of(buffer()), others()).forEach(buffer -> buffers.put(buffer.source(), buffer));
        List<Source> sources = List.copyOf(buffers.keySet());
        int caret = buffer().caret();
        session.workers()
                .submit(
                        () -> Renaming.of(sources.get(0), caret, name.strip(), sources.subList(1, sources.size())),
                        outcome -> then.accept(apply(outcome, buffers)),
                        cause -> then.accept(Optional.of(Failures.describe(cause))));
    }

    private static Optional<String> apply(Renaming.Outcome outcome, Map<Source, Buffer> buffers) {
        if (outcome instanceof Renaming.Refused refused) {
            return Optional.of(refused.reason());
        }
        if (buffers.entrySet().stream()
                .anyMatch(file ->
                        !file.getKey().text().equals(file.getValue().text().get()))) {
            return Optional.of("the text has changed meanwhile");
        }
        ((Renaming.Renamed) outcome)
                .edits()
                .forEach((source, edits) -> requireNonNull(buffers.get(source)).edit(edits));
        return Optional.empty();
    }

    private interface Destination {
        Optional<Span> from(Source source, int caret, List<Source> others) throws Exception;
    }

    private void goTo(Destination destination) {
        Place start = new Place(buffer(), buffer().caret());
        Source source = buffer().source();
        List<Source> others = others().map(Buffer::source).toList();
        session.workers()
                .submit(
                        () -> source.isIf1()
                                ? Optional.<Span>empty()
                                : destination.from(source, start.offset(), others),
                        found -> found.filter(span -> start.equals(new Place(buffer(), buffer().caret())))
                                .ifPresent(span -> {
                                    trail.push(start);
                                    tabs.reveal(span);
                                }),
                        cause -> {
                            throw new IllegalStateException(cause);
                        });
    }

    private Stream<Buffer> others() {
        return tabs.program().stream().filter(other -> !other.equals(buffer()));
    }

    private Optional<Glossary> currentGlossary() {
        return glossary.get()
                .filter(now -> now.code().source().text().equals(buffer().text().get()));
    }

    /** On the loop whose first word is at an offset. */
    private Optional<Verdict> verdictAt(int offset) {
        int word = Completion.wordStart(buffer().text().get(), offset);
        return session.regions().judged().get().stream()
                .flatMap(judged -> judged.written().verdicts().stream())
                .filter(verdict -> verdict.loop().span().start() == word
                        && isCurrent(verdict.loop().span()))
                .findFirst();
    }

    private Optional<Reading> current() {
        return reading.get()
                .filter(now -> now.file().source().text().equals(buffer().text().get()));
    }

    private Optional<Callable<Reading>> read() {
        long pause = buffer().modified().get() ? TYPING_PAUSE_MILLIS : 0;
        return Optional.of(buffer().source())
                .filter(source -> buffer().isSisal())
                .map(source -> () -> {
                    Thread.sleep(pause);
                    return new Reading(SisalFile.of(source), new Blocks(source));
                });
    }

    private Buffer buffer() {
        return tabs.active().get();
    }
}
