package ropewalk.workbench.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import ropewalk.c.Preprocessing;
import ropewalk.export.Words;
import ropewalk.source.Diagnostic;
import ropewalk.source.Language;
import ropewalk.source.Span;

/** The {@code -I} and {@code -D} options of the C program in front. They are remembered with its file, on this computer. */
public final class PreprocessorFlags {
    private static final Pattern DEFINITION = Pattern.compile("(?s)([A-Za-z_]\\w*(?:\\([\\w\\s,.]*\\))?)(?:=(.*))?");

    private final Document document;
    private final Preferences preferences;
    private final StringProperty text = new SimpleStringProperty("");

    PreprocessorFlags(Document document, Preferences preferences) {
        this.document = document;
        this.preferences = preferences;
        document.onOpen(() -> text.set(key().map(preferences::text).orElse("")));
    }

    public ReadOnlyStringProperty text() {
        return text;
    }

    /** Takes options as a compiler's command line has them, or says why not. */
    public Optional<String> set(String typed) {
        try {
            parse(typed, folder());
        } catch (IllegalArgumentException e) {
            return Optional.of(Failures.describe(e));
        }
        text.set(typed.strip());
        remember();
        return Optional.empty();
    }

    /** For a file with errors: one that was just opened may only lack its headers. */
    Optional<Diagnostic> hint() {
        boolean likely = document.saved().get().language() == Language.C
                && text.get().isEmpty()
                && !document.modified().get()
                && document.text().get().contains("#include");
        return likely
                ? Optional.of(
                        Diagnostic.note(
                                Span.NONE,
                                "If this file needs headers from other folders, or macros, give them in Code › Headers and macros for C."))
                : Optional.empty();
    }

    /** Also after the program has been saved under a new name. */
    void remember() {
        key().ifPresent(key -> preferences.setText(key, text.get()));
    }

    /** Options that were damaged in the preferences are ignored. */
    Preprocessing get() {
        try {
            return parse(text.get(), folder());
        } catch (IllegalArgumentException e) {
            return Preprocessing.NONE;
        }
    }

    private Optional<String> key() {
        return document.file().map(file -> "preprocessor." + file);
    }

    private Path folder() {
        return document.file().map(Path::getParent).orElse(Path.of(""));
    }

    private static Preprocessing parse(String typed, Path folder) {
        List<Path> includes = new ArrayList<>();
        Map<String, String> defines = new HashMap<>();
        for (Iterator<String> words = Words.split(typed).iterator(); words.hasNext(); ) {
            String word = words.next();
            if (!word.startsWith("-I") && !word.startsWith("-D")) {
                throw new IllegalArgumentException("'" + word + "' is neither -I FOLDER nor -D NAME=VALUE");
            } else if (word.length() == 2 && !words.hasNext()) {
                throw new IllegalArgumentException("nothing follows " + word);
            }
            String value = word.length() == 2 ? words.next() : word.substring(2);
            Matcher definition = DEFINITION.matcher(value);
            if (word.startsWith("-I")) {
                includes.add(folder.resolve(value).normalize());
            } else if (definition.matches()) {
                defines.put(definition.group(1), Objects.requireNonNullElse(definition.group(2), "1"));
            } else {
                throw new IllegalArgumentException("'" + value + "' is not a macro's name with a value, as in N=100");
            }
        }
        return new Preprocessing(includes, defines);
    }
}
