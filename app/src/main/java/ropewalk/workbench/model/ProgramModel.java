package ropewalk.workbench.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.Settings;
import ropewalk.if1.If1Function;
import ropewalk.nest.Nest;
import ropewalk.procedure.Procedure;
import ropewalk.source.CompileError;
import ropewalk.source.Source;

/** Follows the text as it is typed, as far as the loop nests. */
public final class ProgramModel {
    public static final long TYPING_PAUSE_MILLIS = 120;

    private final Document document;
    private final ObjectProperty<Optional<String>> entry = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Terms> terms = new SimpleObjectProperty<>(Terms.FREE);
    private final Derived<Compilation> linked;
    private final Derived<Compilation> analysed;
    private final PreprocessorFlags flags;
    private final Derived<ImperativeCompilation> written;
    private final ObservableValue<Optional<Nest>> nest;
    private final BooleanBinding stale;

    ProgramModel(Workers workers, Document document, Selection selection, Preferences preferences) {
        this.document = document;
        flags = new PreprocessorFlags(document, preferences);
        written = new Derived<>(
                workers,
                () -> checking(ImperativeCompilation.class),
                document.text(),
                document.saved().map(Document.Contents::sourceName),
                document.otherFiles(),
                flags.text());
        linked = new Derived<>(
                workers,
                () -> checking(Compilation.class),
                document.text(),
                document.saved().map(Document.Contents::name),
                document.otherFiles());
        analysed = new Derived<>(workers, () -> linked.get().map(this::analysis), linked.value(), entry, terms);
        nest = Bindings.createObjectBinding(
                () -> named(nests(), selection.nest().get()), analysed.value(), selection.nest());
        stale = Bindings.createBooleanBinding(
                () -> failure().isPresent()
                        && (analysed.get().isPresent() || written.get().isPresent()),
                written.failure(),
                written.value(),
                linked.failure(),
                analysed.failure(),
                analysed.value());
        document.onOpen(() -> {
            entry.set(Optional.empty());
            linked.clear();
            analysed.clear();
            written.clear();
        });
    }

    /** The last version that was checked and linked. */
    public Derived<Compilation> linked() {
        return linked;
    }

    /** The last version whose nests were found. */
    public Derived<Compilation> analysed() {
        return analysed;
    }

    /** The last version of an imperative program that had no errors, without the user's transformations. */
    public Derived<ImperativeCompilation> written() {
        return written;
    }

    public PreprocessorFlags flags() {
        return flags;
    }

    /** The names of the functions that a run could start with. */
    public List<String> entries() {
        return Stream.concat(
                        functions().stream().map(If1Function::name),
                        written.get().stream()
                                .flatMap(program -> program.written().stream())
                                .flatMap(unit -> unit.procedures().stream())
                                .map(Procedure::name))
                .distinct()
                .toList();
    }

    /** The function that a run starts with, if the user has named one. */
    public ObjectProperty<Optional<String>> entry() {
        return entry;
    }

    /** What a lesson or an assignment imposes. */
    public ObjectProperty<Terms> terms() {
        return terms;
    }

    public List<If1Function> functions() {
        return linked.get().map(compilation -> compilation.module().functions()).orElse(List.of());
    }

    public List<Nest> nests() {
        return analysed.get().map(Compilation::nests).orElse(List.of());
    }

    /** The nest that the stages show. */
    public ObservableValue<Optional<Nest>> nest() {
        return nest;
    }

    /** Whether the stages show an earlier version because this one has errors. */
    public BooleanBinding stale() {
        return stale;
    }

    public boolean isBusy() {
        return written.busy().get() || linked.busy().get() || analysed.busy().get();
    }

    Optional<Throwable> failure() {
        return Stream.of(written, linked, analysed)
                .flatMap(stage -> Stream.ofNullable(stage.failure().get()))
                .findFirst();
    }

    /** The text as it is now, with nothing computed yet. */
    Compiled fresh() {
        List<Source> sources = new ArrayList<>(List.of(
                new Source(document.saved().get().sourceName(), document.text().get())));
        sources.addAll(document.otherFiles().get());
        return Compiled.of(sources, settings());
    }

    /** The nest with an id, or else the first. */
    static Optional<Nest> named(List<Nest> nests, String id) {
        return nests.stream()
                .filter(nest -> nest.id().equals(id))
                .findFirst()
                .or(() -> nests.stream().findFirst());
    }

    Settings settings() {
        return Settings.DEFAULT
                .withPreprocessing(flags.get())
                .withEntry(entry.get().orElse(null))
                .withPlain(terms.get().plain());
    }

    private <T extends Compiled> Optional<Callable<T>> checking(Class<T> kind) {
        Compiled compilation = fresh();
        if (!kind.isInstance(compilation)) {
            return Optional.empty();
        }
        long pause = document.modified().get() ? TYPING_PAUSE_MILLIS : 0;
        return Optional.of(() -> {
            long start = System.nanoTime();
            try {
                if (compilation instanceof Compilation sisal) {
                    sisal.module();
                } else {
                    compilation.check();
                }
            } catch (CompileError e) {
                // A good text is followed at once. A half-typed one is called wrong only when the typing pauses.
                TimeUnit.NANOSECONDS.sleep(TimeUnit.MILLISECONDS.toNanos(pause) - (System.nanoTime() - start));
                throw e;
            }
            return kind.cast(compilation);
        });
    }

    private Callable<Compilation> analysis(Compilation checked) {
        Compilation compilation = checked.with(settings());
        return () -> {
            compilation.nests();
            return compilation;
        };
    }
}
