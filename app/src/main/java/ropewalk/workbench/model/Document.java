package ropewalk.workbench.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import ropewalk.choice.PlanFile;
import ropewalk.source.Language;
import ropewalk.source.Source;

/** The program in front, with the two files that go with it: its input and the user's plan. It mirrors one buffer. */
public final class Document {
    /** An input of more bytes or characters than this is used without being shown. */
    public static final int LONGEST_SHOWN_INPUT = 200_000;

    /** All that is read from disk for one program. */
    public record Contents(
            String name,
            @Nullable Path file,
            TextFile source,
            TextFile input,
            @Nullable Path longInput,
            TextFile plan) {
        private static final TextFile NOTHING = TextFile.of("");

        public static Contents untitled() {
            return untitled(Language.SISAL);
        }

        /** A small program to start from. */
        public static Contents untitled(Language language) {
            return of(new Sample(
                    "",
                    "untitled." + language.extensions().get(0),
                    Templates.of(language),
                    language.isImperative() ? "" : "4 [1,4: 1.0 2.0 3.0 4.0]\n"));
        }

        public Language language() {
            return new Source(name, "").language();
        }

        /** The name that its spans carry. An imperative file's has the folder, in which its headers are found. */
        public String sourceName() {
            return file != null && language().isImperative() ? file.toString() : name;
        }

        public static Contents of(Sample sample) {
            return new Contents(
                    sample.fileName(), null, TextFile.of(sample.text()), TextFile.of(sample.input()), null, NOTHING);
        }

        public static Contents read(Path file) throws IOException {
            TextFile source = TextFile.read(file);
            Path input = inputBeside(file);
            boolean tooLong = Files.isRegularFile(input) && Files.size(input) > LONGEST_SHOWN_INPUT;
            return new Contents(
                    file.getFileName().toString(),
                    file.toAbsolutePath(),
                    source,
                    tooLong ? NOTHING : optional(input),
                    tooLong ? input : null,
                    optional(PlanFile.beside(file)));
        }

        private static TextFile optional(Path file) throws IOException {
            try {
                return Files.isRegularFile(file) ? TextFile.read(file) : NOTHING;
            } catch (IOException e) {
                throw new IOException(file.getFileName() + " lies beside it, but " + Failures.describe(e), e);
            }
        }
    }

    private final ObjectProperty<Contents> saved = new SimpleObjectProperty<>(Contents.untitled());
    private final StringProperty text = new SimpleStringProperty("");
    private final StringProperty input = new SimpleStringProperty("");
    private final StringProperty plan = new SimpleStringProperty("");
    private final ObjectProperty<List<Source>> otherFiles = new SimpleObjectProperty<>(List.of());
    private final List<Runnable> onOpen = new ArrayList<>();
    private final BooleanBinding modified = Bindings.createBooleanBinding(
            () -> new Snapshot(saved.get(), text.get(), input.get(), plan.get()).isModified(),
            saved,
            text,
            input,
            plan);
    private final ObservableValue<Boolean> imperative =
            saved.map(contents -> contents.language().isImperative());
    private Buffer buffer = new Buffer(saved.get());

    public Document() {
        show(buffer);
    }

    static Path inputBeside(Path source) {
        return source.resolveSibling(stem(source.getFileName().toString()) + ".in");
    }

    static String stem(String fileName) {
        return fileName.replaceFirst("\\.[^.]*$", "");
    }

    public StringProperty text() {
        return text;
    }

    public StringProperty input() {
        return input;
    }

    /** The text of the plan file, empty when there are no choices. */
    public StringProperty plan() {
        return plan;
    }

    /** The other files of a program that has several, as their tabs hold them. */
    public ReadOnlyObjectProperty<List<Source>> otherFiles() {
        return otherFiles;
    }

    /** What was last opened or saved. */
    public ReadOnlyObjectProperty<Contents> saved() {
        return saved;
    }

    public String name() {
        return saved.get().name();
    }

    /** Empty for a sample or a new program. */
    public Optional<Path> file() {
        return Optional.ofNullable(saved.get().file());
    }

    public BooleanBinding modified() {
        return modified;
    }

    /** Whether the program is in C, Fortran or the loop language. */
    public ObservableValue<Boolean> imperative() {
        return imperative;
    }

    /** Runs an action whenever another program has taken this one's place. */
    public void onOpen(Runnable action) {
        onOpen.add(action);
    }

    /** Opens a program in a new tab. */
    public void open(Contents contents) {
        show(new Buffer(contents));
    }

    Buffer buffer() {
        return buffer;
    }

    void show(Buffer next) {
        text.unbindBidirectional(buffer.text());
        input.unbindBidirectional(buffer.input());
        plan.unbindBidirectional(buffer.plan());
        buffer = next;
        saved.bind(next.saved());
        text.bindBidirectional(next.text());
        input.bindBidirectional(next.input());
        plan.bindBidirectional(next.plan());
        otherFiles.bind(Bindings.createObjectBinding(
                () -> next.links().stream().map(Buffer::source).toList(), next.links()));
        onOpen.forEach(Runnable::run);
    }
}
