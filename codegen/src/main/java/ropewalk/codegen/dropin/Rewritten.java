package ropewalk.codegen.dropin;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import ropewalk.c.CText;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.c.CLiterals;
import ropewalk.codegen.printer.Lines;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.scop.Scop;
import ropewalk.source.Source;
import ropewalk.source.Span;

/** A C file whose regions are being replaced, each by guarded code that falls back on its own text. */
public final class Rewritten {
    private static final Pattern MARK = Pattern.compile("\\s*#\\s*pragma\\s+(end)?scop\\b.*");

    private final CText file;
    private final Source source;
    private final Splice splice;
    private final Prelude prelude;
    private final Lines remarks = new Lines(0);
    private final Set<String> widened = new HashSet<>();
    private boolean changed;

    /** The source is the one that the regions' spans refer to. */
    public Rewritten(CText file, Source source) {
        this.file = file;
        this.source = source;
        this.splice = new Splice(source);
        this.prelude = new Prelude(source);
    }

    public Prelude prelude() {
        return prelude;
    }

    /** For what else the caller has to put in the file. */
    public Splice splice() {
        return splice;
    }

    public Set<String> macros() {
        return file.macroNames();
    }

    Guard guard(Scop scop) {
        return Guard.of(scop, file.assumptions(scop.span()), prelude);
    }

    /** Why a region must stay as it is, as a clause. */
    public Optional<String> obstacle(Scop scop) {
        return file.obstacle(scop.span()).or(() -> Guard.obstacle(scop));
    }

    /** Says at the top of the file why a region stays as it is. */
    public void leave(Scop scop, String reason) {
        changed = true;
        remarks.comment(CLiterals.comment("Ropewalk left " + scop.id() + " as it is: " + reason + "."), Span.NONE);
    }

    /** The region must have no {@link #obstacle}. The writer adds the new statements, which are inside a block. */
    public void replace(Scop scop, List<String> comments, Consumer<Lines> writer) {
        changed = true;
        Span span = scop.span();
        Span first = scop.steps().get(0).span();
        Guard guard = guard(scop);
        boolean falls = !guard.isTrivial();
        boolean braced = falls && isBareBody(scop);
        Lines lines = new Lines(0);
        comments.forEach(comment -> lines.comment(CLiterals.comment(comment), span));
        if (braced) {
            lines.open("", Span.NONE);
        }
        guard.whenCompiled().ifPresent(test -> lines.whole("#if " + test, span));
        lines.open(guard.whenRun().map(test -> "if (" + test.text() + ")").orElse(""), span);
        writer.accept(lines);
        if (guard.whenCompiled().isPresent()) {
            lines.close(guard.whenRun().isPresent() ? " else" : "", Span.NONE);
            lines.whole(guard.whenRun().isPresent() ? "#endif" : "#else", Span.NONE);
            lines.open("", Span.NONE);
        } else if (falls) {
            lines.reopen("else", Span.NONE);
        }
        if (falls) {
            lines.comment("As it was written, for when what the analysis assumed does not hold.", span);
            lines.addAll(original(span, Splice.indentOf(first), braced ? 2 : 1));
        }
        lines.close("", Span.NONE);
        if (guard.whenCompiled().isPresent() && guard.whenRun().isEmpty()) {
            lines.whole("#endif", Span.NONE);
            lines.blank();
        }
        if (braced) {
            lines.close("", Span.NONE);
        }
        splice.replace(span, first, lines);
    }

    /** Lets a function use wider vectors than its build assumes, if it is an ordinary one that starts a line. */
    void widen(Procedure procedure) {
        Span span = procedure.span();
        boolean ordinary = !procedure.main()
                && span.column() == 1
                && Pattern.compile("(static\\s+)?(void|int|long|float|double)\\s+" + Pattern.quote(procedure.name())
                                + "\\s*\\(")
                        .matcher(span.text())
                        .lookingAt();
        if (ordinary && widened.add(procedure.name())) {
            splice.insert(span.start(), List.of(prelude.use(Helper.CLONED)));
        }
    }

    /** Whether the region may be the body of an if or a loop without braces, where an else of ours would dangle. */
    private boolean isBareBody(Scop scop) {
        return !source.text().substring(0, scop.span().start()).stripTrailing().endsWith("{")
                && Steps.all(scop.procedure().body())
                        .filter(step -> !(step instanceof Step.Marked))
                        .flatMap(step -> Steps.blocks(step).stream())
                        .anyMatch(scop.steps()::equals);
    }

    private Lines original(Span span, String indent, int depth) {
        Lines lines = new Lines(0);
        boolean continued = false;
        int number = span.line();
        for (String line : span.text().split("\r?\n", -1)) {
            if (continued || line.isBlank()) {
                lines.whole(continued ? line : "", Span.NONE);
            } else if (!MARK.matcher(line).matches()) {
                String own = line.startsWith(indent) ? line.substring(indent.length()) : line;
                lines.whole("    ".repeat(depth) + own, source.line(number));
            }
            continued = line.endsWith("\\");
            number++;
        }
        return lines;
    }

    /** The lines go at the top of the file, after the remarks on regions that stay. */
    public GeneratedProgram result(List<String> top) {
        if (changed) {
            List<String> lines = new ArrayList<>(
                    remarks.text().lines().filter(line -> !line.isEmpty()).toList());
            lines.addAll(top);
            splice.prepend(lines);
        }
        return splice.result();
    }
}
