package ropewalk.c;

import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.c.preprocess.Directive;
import ropewalk.c.preprocess.Expander;
import ropewalk.c.preprocess.Preprocessed;
import ropewalk.c.syntax.CParser.FileContext;
import ropewalk.c.syntax.Grammar;
import ropewalk.c.translate.Translator;
import ropewalk.procedure.Unit;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** A C file's procedures, and what one must know to replace a part of its text. */
public final class CText {
    private final Preprocessed text;
    private final FileContext file;
    private final Translator.Translation translation;

    CText(Source source, Preprocessing preprocessing) {
        text = Expander.expand(source, preprocessing.includes(), preprocessing.defines());
        file = Grammar.parse(text.words());
        translation = Translator.translate(source, text, file);
    }

    public Unit unit() {
        return translation.unit();
    }

    /** Every macro of the file, its headers and the options. Generated code must not use these names. */
    public Set<String> macroNames() {
        return Set.copyOf(text.history().keySet());
    }

    /** The macros that stand for one whole number from their definition to the end of the file, in any configuration. */
    public Set<String> numerals() {
        Set<String> numerals = new HashSet<>(text.history().keySet());
        numerals.removeIf(name -> !text.isSteady(name)
                || !isNumeral(
                        Objects.requireNonNull(text.history().get(name)).get(0).definition()));
        text.directives().stream()
                .filter(directive -> directive.name().equals("undef"))
                .forEach(directive -> numerals.remove(directive.subject()));
        return numerals;
    }

    private static boolean isNumeral(@Nullable Directive definition) {
        return definition != null
                && definition.replacement().stream()
                        .allMatch(piece -> piece.text().matches("[0-9]+|[-+*()]"));
    }

    /** The headers that lie in the file's own folder or below it, by their paths from there. */
    public Map<String, String> localHeaders() {
        Path file = Path.of(unit().source().name()).toAbsolutePath().normalize();
        Map<String, String> headers = new TreeMap<>();
        sources()
                .filter(source -> !source.name().isEmpty() && !source.name().startsWith("<"))
                .forEach(source -> {
                    Path header = Path.of(source.name()).toAbsolutePath().normalize();
                    if (header.startsWith(file.resolveSibling("")) && !header.equals(file)) {
                        headers.put(
                                file.resolveSibling("")
                                        .relativize(header)
                                        .toString()
                                        .replace(File.separatorChar, '/'),
                                source.text());
                    }
                });
        return headers;
    }

    /** Why other text cannot take the place of a region, as a clause such as "it lies in a header". */
    public Optional<String> obstacle(Span region) {
        return region.source().name().equals(unit().source().name())
                ? new Replacement(text, file, inFile(region)).obstacle()
                : Optional.of("it lies in a header");
    }

    /** What must still hold where the file is compiled, for a region to mean what it did here. In order of name. */
    public List<Assumption> assumptions(Span region) {
        return new Assumptions(text, file, translation, inFile(region)).list();
    }

    /** The files that were read, the headers that were not, and the words that came of them. */
    public Stream<String> wording() {
        return Stream.of(
                        sources().flatMap(source -> Stream.of(source.name(), source.text())),
                        text.unread().stream(),
                        text.words().stream().map(word -> word.getText()))
                .flatMap(part -> part);
    }

    private Stream<Source> sources() {
        return Stream.concat(
                        text.directives().stream().map(Directive::span),
                        text.words().stream().map(word -> word.origin().outer()))
                .map(Span::source)
                .distinct();
    }

    /** The caller may have read the same file into another source. */
    private Span inFile(Span region) {
        Source source = unit().source();
        return region.source().name().equals(source.name()) ? new Span(source, region.start(), region.end()) : region;
    }
}
