package ropewalk.aligned;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.parsing.ParseTrees;
import ropewalk.sets.Affine;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.sisal.syntax.ParsedFile;
import ropewalk.sisal.syntax.SisalParser.ForContext;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** Matches the analysed references to the reads in one SISAL file, and has each either copied or explained. */
final class FileAligner {
    private final Source source;
    private final ParsedFile file;
    private final Computed computed;
    private final Notes notes;
    private final Draft draft;
    /** The references that have been copied or explained. */
    private final Set<Span> settled = new HashSet<>();

    FileAligner(Source source, Computed computed, Notes notes) {
        this.source = source;
        this.file = ParsedFile.of(source);
        this.computed = computed;
        this.notes = notes;
        this.draft = new Draft(file);
    }

    /** The aligned text, given the nests of the whole program. */
    String align(List<Nest> nests) {
        Map<Span, List<Nest>> calls = nests.stream().collect(Collectors.groupingBy(Nest::span));
        List<ForContext> foralls = ParseTrees.all(file.unit(), ForContext.class).stream()
                .filter(loop -> loop.forall() != null)
                .toList();
        for (ForContext loop : foralls) {
            List<Nest> analysed = calls.get(draft.span(loop));
            if (analysed != null) {
                alignNest(loop, analysed);
            }
        }
        nests.forEach(this::explainTheRest);
        explainUnanalysed(foralls, nests);
        return checked(draft.text());
    }

    /** A nest is analysed once for each call of its function. */
    private void alignNest(ForContext loop, List<Nest> calls) {
        List<Read> reads = readsOf(loop);
        Map<Span, Affine> forms = new HashMap<>();
        reads.forEach(read -> forms.put(draft.span(read.syntax()), read.form()));
        Map<Affine, List<Verdict>> verdicts = new HashMap<>();
        for (Nest nest : calls) {
            for (Reference reference : nest.references()) {
                Affine form = forms.get(reference.span());
                if (form != null) {
                    verdicts.computeIfAbsent(form, unused -> new ArrayList<>()).add(Verdict.on(nest, reference));
                }
            }
        }
        NestAligner aligner = new NestAligner(loop, computed, draft);
        for (Read read : reads) {
            List<Verdict> found = verdicts.get(read.form());
            if (found != null && settled.add(draft.span(read.syntax()))) {
                carryOut(Verdict.ofAll(found), read, aligner)
                        .ifPresent(reason -> notes.left(Syntax.text(read.syntax()), draft.span(read.syntax()), reason));
            }
        }
        aligner.finish();
    }

    /** Gives the reason if the read stays. */
    private static Optional<String> carryOut(Verdict verdict, Read read, NestAligner aligner) {
        if (!(verdict instanceof Verdict.Copy copy)) {
            return Optional.of(((Verdict.Leave) verdict).reason());
        }
        Optional<String> obstacle = aligner.obstacle(read, copy.nest());
        if (obstacle.isEmpty()) {
            aligner.redirect(read, copy);
        }
        return obstacle;
    }

    private List<Read> readsOf(ForContext loop) {
        return Reads.of(loop).stream()
                .filter(read -> computed.isRead(draft.span(read.syntax())))
                .toList();
    }

    /** Notes the references that are not subscripts in the text of their nest. */
    private void explainTheRest(Nest nest) {
        for (Reference reference : nest.references()) {
            Span span = reference.span().equals(Span.NONE) ? nest.span() : reference.span();
            if (span.source().equals(source) && !settled.contains(span)) {
                String reason = Verdict.on(nest, reference) instanceof Verdict.Leave leave
                        ? leave.reason()
                        : nest.span().contains(span)
                                ? "it is not written as a subscript"
                                : "it is in a function that the nest calls";
                notes.left(reference.text(), span, reason);
            }
        }
    }

    /** Notes the outermost foralls with subscripts, of which the analysis says nothing. */
    private void explainUnanalysed(List<ForContext> foralls, List<Nest> nests) {
        List<Span> analysed = nests.stream()
                .flatMap(nest -> Stream.concat(
                        Stream.of(nest.span()), nest.references().stream().map(Reference::span)))
                .toList();
        Span outermost = Span.NONE;
        for (ForContext loop : foralls) {
            Span span = draft.span(loop);
            if (!outermost.contains(span)) {
                outermost = span;
                if (analysed.stream().noneMatch(span::contains)
                        && !readsOf(loop).isEmpty()) {
                    notes.left("The loop", span, "it is in a recursive function, or the results do not need it");
                }
            }
        }
    }

    /** The {@code let} and the copies nest a little deeper than the original, which may be at the limit. */
    private String checked(String text) {
        if (text.equals(source.text())) {
            return text;
        }
        try {
            SisalFrontEnd.compile(new Source(source.name(), text));
            return text;
        } catch (CompileError e) {
            notes.onFile(
                    source,
                    "is left as it is, as it would not compile with its copies: "
                            + e.diagnostics().get(0).message());
            return source.text();
        }
    }
}
