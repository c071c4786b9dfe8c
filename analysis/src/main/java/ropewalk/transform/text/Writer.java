package ropewalk.transform.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.Edit;
import ropewalk.source.Span;

/** Spells the steps of one procedure as lines. Made-up variables and labels get names that the file does not use. */
abstract class Writer {
    /**
     * A statement or a comment or both, so many levels in.
     *
     * @param origin the old text of the step that the line begins or ends
     * @param closes whether it ends a step of several lines
     */
    record Line(int depth, String text, String comment, Span origin, boolean closes) {
        Line(int depth, String text) {
            this(depth, text, "", Span.NONE, false);
        }

        static Line remark(int depth, String comment) {
            return new Line(depth, "").with(comment);
        }

        Line with(String other) {
            return new Line(depth, text, other, origin, closes);
        }

        Line deeper() {
            return new Line(depth + 1, text, comment, origin, closes);
        }

        Line of(Step step, boolean last) {
            return new Line(depth, text, comment, step.span(), last);
        }
    }

    private static final Pattern INDENT = Pattern.compile("(?m)^(\t| {2,4})(?=\\w)");

    final Unit unit;
    final String lineEnd;
    /** One level of indentation, as the file has it. */
    final String level;

    private final Set<Variable> madeUp;
    private final Set<String> sought = new HashSet<>();
    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<Variable, String> names = new HashMap<>();
    private final Map<String, String> labels = new HashMap<>();

    /** The unit declares the new variables too. */
    Writer(Unit unit, List<Step> body, Set<Variable> madeUp) {
        this.unit = unit;
        this.lineEnd = unit.source().text().contains("\r\n") ? "\r\n" : "\n";
        this.madeUp = new HashSet<>(madeUp);
        this.level = INDENT.matcher(unit.source().text())
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("  ");
        sought.addAll(Steps.jumps(body));
        Pattern.compile("\\w+").matcher(unit.source().text()).results().forEach(word -> taken.add(word.group()));
        unit.declarations().keySet().stream()
                .filter(variable -> !madeUp.contains(variable))
                .forEach(variable -> taken.add(variable.name()));
    }

    /** Is told of each replacement before its lines are asked for. Throws {@link Unwritable} if they would mean something else. */
    abstract void prepare(Span replaced, List<Step> old, List<Step> fresh);

    abstract void write(Step step, int depth, List<Line> out);

    /** Puts lines in the place of a span. With {@code mayLackBraces}, that may be all the body of a statement of C. */
    abstract Edit patch(List<Line> lines, Span span, boolean mayLackBraces);

    /** Declares the variables that have been given new names, in a language where their steps do not. */
    Optional<Edit> declarations() {
        return Optional.empty();
    }

    final int lineStart(int offset) {
        return unit.source().text().lastIndexOf('\n', offset - 1) + 1;
    }

    /** What stands before an offset on its line. */
    final String marginOf(int offset) {
        return unit.source().text().substring(lineStart(offset), offset);
    }

    final List<Line> lines(List<Step> steps) {
        List<Line> out = new ArrayList<>();
        block(steps, 0, out);
        return out;
    }

    final void block(List<Step> steps, int depth, List<Line> out) {
        for (Step step : steps) {
            int first = out.size();
            if (!(step instanceof Step.Label label) || sought.contains(label.name())) {
                write(step, depth, out);
            }
            int last = out.size() - 1;
            if (first <= last) {
                out.set(last, out.get(last).of(step, true));
                out.set(first, out.get(first).of(step, false));
            }
        }
    }

    /** Gives a variable a new name, which is right only if all that mentions it is written. */
    final void makeUp(Variable variable) {
        madeUp.add(variable);
    }

    final boolean isMadeUp(Variable variable) {
        return madeUp.contains(variable);
    }

    final String nameOf(Variable variable) {
        boolean usable = !madeUp.contains(variable) && variable.name().matches("[A-Za-z_]\\w*");
        return usable
                ? variable.name()
                : names.computeIfAbsent(
                        variable, unused -> fresh(variable.name().replaceAll("\\W", "") + "_", 1));
    }

    /** The variables that have been given new names. */
    final Set<Variable> renamed() {
        return names.keySet();
    }

    final String labelOf(String label, String stem, int from) {
        return label.startsWith(".") ? labels.computeIfAbsent(label, unused -> fresh(stem, from)) : label;
    }

    private String fresh(String stem, int from) {
        int number = from;
        while (!taken.add(stem + number)) {
            number++;
        }
        return stem + number;
    }
}
