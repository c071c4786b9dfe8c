package ropewalk.codegen.fortran;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.fortran.Listing.Line;
import ropewalk.dependence.Dependences;
import ropewalk.fortran.FortranReader;
import ropewalk.fortran.Outline;
import ropewalk.fortran.syntax.Lines;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Statement;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.regions.Regions;
import ropewalk.schedule.Wishes;
import ropewalk.scop.Afterwards;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.source.Span;

/**
 * Puts a directive on the outermost parallel DO of each nest, with a comment that says why. The rest of the text stays
 * as it is. A parallel loop that no directive can describe gets a comment with the reason.
 */
public final class FortranDirectives {
    private static final Pattern DIRECTIVE = Pattern.compile("(?i)[!c*]\\$(omp|acc|\\s)");
    private static final int FEW_ITERATIONS = 16;

    private final Source source;
    private final Outline outline;
    private final boolean accelerator;
    private final List<Dependences> regions;
    private final Listing listing;
    private final Map<Integer, Integer> startingAt = new HashMap<>();
    private final Map<Integer, Integer> endingAt = new HashMap<>();
    private final Set<String> labels = new HashSet<>();

    private FortranDirectives(Source source, boolean accelerator) {
        this.source = source;
        this.accelerator = accelerator;
        outline = FortranReader.outline(source);
        regions = Regions.of(outline.unit()).found();
        listing = new Listing(source);
        for (int place = 0; place < outline.statements().size(); place++) {
            Statement statement = outline.statements().get(place);
            startingAt.put(statement.span().start(), place);
            endingAt.put(statement.span().end(), place);
            labels.add(statement.label().text().replaceFirst("^0+", ""));
        }
    }

    /** Throws {@link CompileError} if the file has an error, or has directives already. */
    public static GeneratedProgram openMp(Source source, Wishes wishes) {
        return new FortranDirectives(source, false).write(wishes);
    }

    /** As {@link #openMp}. Each loop moves its own data. */
    public static GeneratedProgram openAcc(Source source, Wishes wishes) {
        return new FortranDirectives(source, true).write(wishes);
    }

    private GeneratedProgram write(Wishes wishes) {
        for (Span comment : new Lines(source).comments()) {
            boolean ownLine = source.text()
                    .substring(source.line(comment.line()).start(), comment.start())
                    .isBlank();
            if (ownLine && DIRECTIVE.matcher(comment.text()).lookingAt()) {
                throw new CompileError(
                        comment,
                        "this file has directives already, and new ones might clash with them; remove them first");
            }
        }
        for (Procedure procedure : outline.unit().procedures()) {
            visit(
                    procedure.body(),
                    new Setting(outline, procedure, wishes, new Afterwards(outline.unit(), procedure)),
                    -1);
        }
        return listing.program(outline.unit().procedures().stream()
                .map(Procedure::name)
                .findFirst()
                .orElse("main"));
    }

    /** A loop of the compiler's own, or a DO CONCURRENT, has a local counter and takes no directive, nor does any inside it. */
    private void visit(List<Step> block, Setting setting, int endOfOuterLoop) {
        for (Step step : block) {
            if (!(step instanceof Step.Count loop) || !(loop.local() || annotate(loop, setting, endOfOuterLoop))) {
                int end = step instanceof Step.If ? endOfOuterLoop : step.span().end();
                Steps.blocks(step).forEach(inner -> visit(inner, setting, end));
            }
        }
    }

    /** Whether the loop got a directive. */
    private boolean annotate(Step.Count loop, Setting setting, int endOfOuterLoop) {
        int first = startingAt.getOrDefault(loop.span().start(), 0);
        Optional<Judged> judged = Judged.of(loop, setting, regions);
        if (judged.isEmpty() || !startsLine(first)) {
            return false;
        }
        Statement opening = outline.statements().get(first);
        Style style = new Style(opening);
        String why = Character.toUpperCase(judged.get().why().charAt(0))
                + judged.get().why().substring(1);
        try {
            if (outline.pure().contains(setting.procedure().name())) {
                throw new Unwritable("a pure procedure may hold no directives");
            } else if (isBrief(loop)) {
                throw new Unwritable("it has too few iterations to pay for threads");
            }
            Clauses clauses = new Clauses(setting, judged.get());
            List<Line> directive = accelerator
                    ? style.directive("!$acc", clauses.openAcc())
                    : style.directive("!$omp", clauses.openMp());
            // A jump to the loop's label must not pass the directive by.
            List<Line> lines = new ArrayList<>(
                    opening.label().isEmpty()
                            ? List.of()
                            : style.statement(opening.label().label(), "continue"));
            lines.addAll(style.comment(why));
            if (judged.get().parts().isEmpty()) {
                if (clauses.keepsCounter()) {
                    lines.addAll(style.statement(setting.spelling().name(loop.counter()) + " = "
                            + setting.spelling().of(loop.first())));
                }
                lines.addAll(directive);
                lines.add(withoutLabel(opening));
                listing.replace(lineOf(opening), lineOf(opening), lines);
                return true;
            }
            int last = endingAt.getOrDefault(loop.span().end(), first);
            if (clauses.keepsCounter()) {
                throw new Unwritable("its counter is read afterwards");
            } else if (loop.span().end() == endOfOuterLoop || !startsLine(first + 1) || !startsLine(last + 1)) {
                throw new Unwritable("it shares a line or its last statement with other code");
            }
            lines.addAll(new Pieces(setting, judged.get(), outline.statements().subList(first, last + 1), labels)
                    .write(directive));
            listing.replace(lineOf(opening), source.lineAt(loop.span().end() - 1), lines);
            return true;
        } catch (Unwritable reason) {
            listing.insertBefore(
                    lineOf(opening), style.comment(why + " It has no directive, since " + reason.getMessage() + "."));
            return false;
        }
    }

    private static boolean isBrief(Step.Count loop) {
        return Steps.all(loop.body())
                        .allMatch(step -> !(step instanceof Step.Count || step instanceof Step.While)
                                && Steps.calls(step).findAny().isEmpty())
                && Math.abs(Exprs.valueOf(Exprs.subtract(loop.last(), loop.first()))
                                .orElse(FEW_ITERATIONS))
                        < FEW_ITERATIONS;
    }

    private int lineOf(Statement statement) {
        return (statement.label().isEmpty()
                        ? statement.span()
                        : statement.label().span())
                .line();
    }

    /** Whether no earlier statement ends on the line where one begins. */
    private boolean startsLine(int place) {
        List<Statement> all = outline.statements();
        return place == 0 || source.lineAt(all.get(place - 1).span().end() - 1) < lineOf(all.get(place));
    }

    private Line withoutLabel(Statement statement) {
        Span line = source.line(lineOf(statement));
        StringBuilder text = new StringBuilder(line.text());
        Phrase label = statement.label();
        for (int k = 0; k < label.length() && label.offset(k) < line.end(); k++) {
            text.setCharAt(label.offset(k) - line.start(), ' ');
        }
        return new Line(text.toString(), line);
    }
}
