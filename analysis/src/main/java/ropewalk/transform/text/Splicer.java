package ropewalk.transform.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ropewalk.fortran.FortranReader;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.Edit;
import ropewalk.source.Span;

/** Changes a file's text as little as it can for a procedure to have a new body. */
public final class Splicer {
    private static final Pattern DIRECTIVE =
            Pattern.compile("(?im)^[ \t]*(#\\s*pragma\\s+(omp|acc)|[!c*]\\$(omp|acc| ))(?!\\s*end)");

    private final String text;

    private final Writer writer;
    private final Comments comments;
    private final List<Edit> patches = new ArrayList<>();

    private Splicer(Unit unit, Procedure procedure, List<Step> body, List<Declaration> added) {
        Set<Variable> madeUp = added.stream().map(Declaration::variable).collect(Collectors.toSet());
        this.comments = new Comments(unit.source());
        this.text = unit.source().text();

        this.writer = unit.source().language().isFortran()
                ? new FortranWriter(unit.declaring(added), FortranReader.vocabulary(unit, procedure), body, madeUp)
                : new CWriter(unit.declaring(added), procedure, body, madeUp);
    }

    /**
     * Throws {@link Unwritable} if a changed step cannot be spelt.
     *
     * @param added the locals that the new body has and the file does not
     */
    public static List<Edit> patches(Unit unit, Procedure procedure, List<Step> body, List<Declaration> added) {
        if (body.equals(procedure.body())) {
            return List.of();
        }
        Splicer splicer = new Splicer(unit, procedure, body, added);
        splicer.list(procedure.body(), body, false);
        splicer.writer.declarations().ifPresent(edit -> splicer.patches.add(0, edit));
        return splicer.patches;
    }

    /** Patches that start at one place are applied in their order. */
    public static String apply(String text, List<Edit> patches) {
        List<Edit> ordered =
                patches.stream().sorted(Comparator.comparingInt(Edit::start)).toList();
        for (int k = 1; k < ordered.size(); k++) {
            if (ordered.get(k).start() < ordered.get(k - 1).end()) {
                throw new Unwritable("a change to statements that share their text");
            }
        }
        return Edit.apply(text, ordered);
    }

    private void list(List<Step> before, List<Step> after, boolean mayLackBraces) {
        int from = 0;
        int spare = 0;
        int shorter = Math.min(before.size(), after.size());
        while (from < shorter && before.get(from).equals(after.get(from))) {
            from++;
        }
        while (from + spare < shorter
                && before.get(before.size() - 1 - spare).equals(after.get(after.size() - 1 - spare))) {
            spare++;
        }
        boolean reorders = from < shorter && before.indexOf(after.get(from)) > from;
        if (before.size() == after.size() && !reorders) {
            int done = 0;
            for (int place = from; place < before.size() - spare; place++) {
                if (place >= done
                        && !before.get(place).equals(after.get(place))
                        && !descends(before.get(place), after.get(place))) {
                    done = replace(before, after, place, before.size() - place - 1, mayLackBraces);
                }
            }
        } else {
            // An insertion borrows a neighbour's place.
            boolean inserts = from + spare == before.size();
            replace(
                    before,
                    after,
                    inserts && from > 0 ? from - 1 : from,
                    inserts && from == 0 ? spare - 1 : spare,
                    mayLackBraces);
        }
    }

    /** Patches the insides of a step whose own text can stay. Fortran's loops may share their last line, so theirs cannot. */
    private boolean descends(Step before, Step after) {
        List<List<Step>> blocks = Steps.blocks(before);
        boolean sameOutside = Steps.head(before).equals(Steps.head(after));
        if (!sameOutside
                || writer instanceof FortranWriter
                || !before.span()
                        .text()
                        .matches("(?s)\\s*(#|"
                                + (before instanceof Step.While ? "while" : before instanceof Step.If ? "if" : "for")
                                + "\\b).*")) {
            return false;
        }
        for (int k = 0; k < blocks.size(); k++) {
            list(blocks.get(k), Steps.blocks(after).get(k), !(before instanceof Step.Marked));
        }
        return true;
    }

    /** Replaces all but the first {@code from} steps and the last {@code spare}, and any that share their text. Gives the end. */
    private int replace(List<Step> before, List<Step> after, int from, int spare, boolean mayLackBraces) {
        int first = from;
        int last = before.size() - spare - 1;
        Span span = hull(before.subList(first, last + 1));
        for (int place = 0; place < before.size(); place++) {
            if ((place < first || place > last) && sharesText(before.get(place), span)) {
                first = Math.min(first, place);
                last = Math.max(last, place);
                span = hull(before.subList(first, last + 1));
                place = -1;
            }
        }
        if (!span.source().equals(writer.unit.source())
                || span.text().matches("(?s).*(^|\\n)\\s*#(?!\\s*pragma\\s+(end)?scop).*")) {
            throw new Unwritable("a change across a preprocessor directive, or in a header,");
        }
        List<Step> old = before.subList(first, last + 1);
        List<Step> fresh = after.subList(first, after.size() - (before.size() - 1 - last));
        requireNoDirective(span);
        boolean balanced = comments.bracketsMatch(span);
        if (isCaseTest(old.get(0)) || (!balanced && old.stream().anyMatch(Splicer::isCaseTest))) {
            throw new Unwritable("a change to the selector of a switch");
        } else if (!balanced) {
            throw new Unwritable("a change that crosses a parenthesis or the brace of a block");
        }
        writer.prepare(span, old, fresh);
        // A comment above a nest is about all of it, and stays. One above a statement that moves down goes with it.
        boolean movesDown = fresh.indexOf(old.get(0)) > 0;
        span = comments.withTrailing(movesDown ? comments.withLeading(span) : span);
        List<Writer.Line> lines = comments.weave(span, old, writer.lines(fresh));
        patches.add(writer.patch(lines, span, mayLackBraces));
        return last + 1;
    }

    /** C's switch is read as tests that jump to its cases. They can be written only together with all of it. */
    private static boolean isCaseTest(Step step) {
        return step instanceof Step.If test
                && test.then().size() == 1
                && test.then().get(0) instanceof Step.Goto jump
                && jump.label().startsWith(".case");
    }

    /** What a directive says of the statement below it may not hold of the one that takes its place. */
    private void requireNoDirective(Span span) {
        int above = writer.lineStart(
                Math.max(0, writer.lineStart(comments.withLeading(span).start()) - 1));
        if (DIRECTIVE.matcher(text).region(above, span.end()).find()) {
            throw new Unwritable("a change to a statement with an OpenMP or OpenACC directive");
        }
    }

    /** In Fortran a whole line is rewritten, with its label and whatever else is on it. */
    private boolean sharesText(Step step, Span span) {
        Span own = step.span();
        boolean fortran = writer instanceof FortranWriter;
        return !(fortran && step instanceof Step.Declare)
                && own.source().equals(span.source())
                && own.end() > (fortran ? writer.lineStart(span.start()) : span.start())
                && own.start() < span.end();
    }

    private Span hull(List<Step> steps) {
        List<Span> spans = steps.stream()
                .map(Step::span)
                .filter(span -> !span.equals(Span.NONE))
                .toList();
        if (spans.isEmpty()) {
            throw new Unwritable("a change to a statement that is only implied");
        }
        return new Span(
                spans.get(0).source(),
                spans.stream().mapToInt(Span::start).min().orElseThrow(),
                spans.stream().mapToInt(Span::end).max().orElseThrow());
    }
}
