package ropewalk.viz.export;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ropewalk.align.Alignment;
import ropewalk.compile.Compilation;
import ropewalk.mapping.Decomposition;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.nest.Sizes;
import ropewalk.plan.Exchange;
import ropewalk.plan.Plan;
import ropewalk.planner.Planner;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Quantities;

/** The way from a program's source to its distributed code, told in full. */
public final class Derivation {
    private static final Pattern EQUATION = Pattern.compile(" = (\\[[-0-9/; ]+]|\\([−0-9/, ]+\\))?");

    private final Compilation compilation;
    private final Plan plan;
    private final Sizes sizes;
    private final List<Article.Block> blocks = new ArrayList<>();

    private Derivation(Compilation compilation, Sizes sizes) {
        this.compilation = compilation;
        this.plan = compilation.plan();
        this.sizes = sizes;
    }

    /** The derivation of some of the program's nests, with pictures at the given sizes, and then the generated code. */
    public static Article of(
            Compilation compilation, List<Nest> nests, Sizes pictureSizes, Function<Compilation, String> generator) {
        Derivation derivation = new Derivation(compilation, pictureSizes);
        derivation.sources();
        nests.forEach(derivation::nest);
        derivation.blocks.add(new Article.Section("Generated code"));
        derivation.say("Every rank runs this Java class. It is the same for any sizes and any number of ranks.");
        derivation.blocks.add(new Article.Listing(generator.apply(withoutFolders(compilation))));
        return new Article(
                "Distributing " + fileName(compilation.sources().get(0)),
                "From the source to a program for "
                        + Quantities.count(compilation.settings().ranks(), "rank"),
                List.copyOf(derivation.blocks));
    }

    /** Generated code names its source files, and their folders are the author's business and not the reader's. */
    private static Compilation withoutFolders(Compilation compilation) {
        return new Compilation(
                compilation.sources().stream()
                        .map(source -> new Source(fileName(source), source.text()))
                        .toList(),
                compilation.settings());
    }

    private static String fileName(Source source) {
        return String.valueOf(Path.of(source.name()).getFileName());
    }

    private void sources() {
        blocks.add(new Article.Section("Source"));
        for (Source source : compilation.sources()) {
            if (compilation.sources().size() > 1) {
                blocks.add(new Article.Subsection(fileName(source)));
            }
            blocks.add(new Article.Listing(source.text()));
        }
        if (compilation.nests().isEmpty()) {
            say("There is nothing to distribute: the entry runs no forall, except perhaps in a recursive function.");
        }
        compilation
                .notes()
                .forEach(note -> say("Note" + (note.span().equals(Span.NONE) ? "" : " on " + place(note.span())) + ": "
                        + note.message() + "."));
    }

    private String place(Span span) {
        return "line " + span.line() + (compilation.sources().size() > 1 ? " of " + fileName(span.source()) : "");
    }

    private void nest(Nest nest) {
        Plates plates = new Plates(compilation, nest, sizes);
        String index = vector(nest.iterators());
        blocks.add(new Article.Section("Nest " + nest.id()));
        say("The nest starts on " + place(nest.span()) + ". Iteration " + index + " writes element L·" + index
                + ", where L = " + nest.writeMatrix() + ".");
        if (!nest.references().isEmpty()) {
            blocks.add(new Article.Subsection("References"));
            say("Each reference reads element F·" + index + " + f of its array.");
            show(plates.references(), "");
            alignments(nest, plates);
        }
        blocks.add(new Article.Subsection("Solution tree"));
        say("An iteration i runs on virtual processor C·i + γ, and an element a is owned by D·a + δ. A reference is"
                + " local, up to an offset, when D·F = C. Each leaf is a C that can be run; each dashed card is an"
                + " equation that fails.");
        show(
                plates.tree(),
                "Costs are for one run of the nest"
                        + at(compilation.sizes(compilation.settings().parameters(), Planner.USUAL_SIZE))
                        + ". The plan has " + chosen(nest) + ".");
        blocks.add(new Article.Subsection("Mapping"));
        plan.decompositionOf(nest).ifPresent(spread -> say(mapping(nest, spread)));
        show(plates.mapping(), "Ranges and traffic" + at(sizes) + ".");
        blocks.add(new Article.Subsection("Iteration and data spaces"));
        show(plates.iterations(), "Who runs each iteration" + at(sizes) + ".");
        if (!plates.arrays().isEmpty()) {
            show(plates.data(plates.arrays()), "Who owns each element" + at(sizes) + ".");
        }
        traffic(nest);
    }

    /** References with the same F have the same row operations, which are shown once. */
    private void alignments(Nest nest, Plates plates) {
        Map<Object, List<Reference>> alike = nest.references().stream()
                .collect(Collectors.groupingBy(
                        reference -> reference.obstacle().isPresent() ? reference.text() : nest.accessMatrix(reference),
                        LinkedHashMap::new,
                        Collectors.toList()));
        for (List<Reference> references : alike.values()) {
            Reference first = references.get(0);
            blocks.add(new Article.Subsection("Aligning " + first.text()));
            plates.alignmentSteps(first).forEach(step -> show(step, ""));
            references.stream()
                    .filter(other -> !other.text().equals(first.text()))
                    .map(other -> other.text() + " has the same F, and so "
                            + (Alignment.of(nest, other) instanceof Alignment.Aligned aligned
                                    ? "the same T, with t = " + vector(aligned.offset()) + "."
                                    : "no T either."))
                    .distinct()
                    .forEach(this::say);
        }
    }

    private String chosen(Nest nest) {
        return plan.decompositionOf(nest)
                .map(spread -> "C = " + spread.matrix())
                .orElse("the sequential nest");
    }

    private String mapping(Nest nest, Decomposition spread) {
        String grid = spread.matrix().rows() > 1 ? " on a " + spread.template().gridFor(plan.machine()) + " grid" : "";
        return "The plan has " + chosen(nest) + " and γ = " + vector(spread.offset()) + ", with the "
                + spread.template().mapping() + " mapping" + grid + "."
                + nest.shapes().keySet().stream()
                        .map(array -> " The array " + nest.nameOf(array)
                                + plan.layoutOf(array)
                                        .map(layout ->
                                                " has D = " + layout.matrix() + " and δ = " + vector(layout.delta()))
                                        .orElse(" is whole on every rank")
                                + ".")
                        .collect(Collectors.joining());
    }

    private void traffic(Nest nest) {
        blocks.add(new Article.Subsection("Traffic"));
        for (Exchange exchange : plan.exchangesOf(nest)) {
            String when = exchange.afterwards()
                    ? "After the nest"
                    : exchange.hoisted() > 0 ? "Once, before the loop around the nest" : "Before the nest";
            say(when + ": " + exchange.transfer().purpose());
        }
        plan.combinedBy(nest)
                .forEach(output -> say("After the nest, the ranks combine their parts of "
                        + output.target().name() + "."));
        if (plan.exchangesOf(nest).isEmpty() && plan.combinedBy(nest).isEmpty()) {
            say("Each rank owns all that it reads, so the nest sends nothing.");
        }
    }

    private static String at(Sizes sizes) {
        Map<String, Long> values =
                sizes.integerInputs().isEmpty() ? Map.of("n", sizes.typical()) : sizes.integerInputs();
        return values.entrySet().stream()
                .map(size -> size.getKey() + " = " + size.getValue())
                .collect(Collectors.joining(", ", ", at ", ""));
    }

    private static String vector(List<?> entries) {
        return entries.stream().map(Quantities::signed).collect(Collectors.joining(", ", "(", ")"));
    }

    private void say(String text) {
        blocks.add(new Article.Paragraph(typeset(text)));
    }

    private void show(Figure figure, String caption) {
        blocks.add(new Article.Picture(figure, typeset(caption)));
    }

    /** No line breaks inside an equation, and true minus signs in its matrix. */
    private static String typeset(String text) {
        return EQUATION.matcher(text)
                .replaceAll(found -> Quantities.signed(found.group()).replace(' ', '\u00A0'));
    }
}
