package ropewalk.transform.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import ropewalk.fortran.Vocabulary;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Storage;
import ropewalk.procedure.Unit;
import ropewalk.source.Edit;
import ropewalk.source.Language;
import ropewalk.source.Span;

/** Statements of Fortran, in either form. */
final class FortranWriter extends Writer {
    private static final int FIRST_NEW_LABEL = 9000;
    private static final int LAST_COLUMN = 72;
    private static final String FIXED_MARGIN = " ".repeat(6);
    /** The depth of a line that is only a label. */
    private static final int LABEL = -1;

    private final Vocabulary vocabulary;
    private final FortranFormula formula;
    private final boolean fixed;

    FortranWriter(Unit unit, Vocabulary vocabulary, List<Step> body, Set<Variable> madeUp) {
        super(unit, body, madeUp);
        this.vocabulary = vocabulary;
        this.formula = new FortranFormula(unit, vocabulary, this::spelling);
        this.fixed = unit.source().language() == Language.FIXED_FORTRAN;
    }

    /** The steps that set an array's bounds stand for a declaration or an ALLOCATE, which no step can spell. */
    @Override
    void prepare(Span replaced, List<Step> old, List<Step> fresh) {
        if (vocabulary.unstepped().stream().anyMatch(replaced::contains)) {
            throw new Unwritable("a change across a DATA or FORMAT statement");
        }
        Steps.all(old, Step.Assign.class)
                .map(assign -> vocabulary.inquiries().get(Cells.variableOf(assign.target())))
                .filter(Objects::nonNull)
                .findFirst()
                .ifPresent(bound -> {
                    throw new Unwritable("a change to where " + bound.array() + " gets its bounds");
                });
    }

    /** A local that the procedure cannot name is the front end's own, and has to be declared. */
    private String spelling(Variable variable) {
        String name = vocabulary.names().get(variable);
        if (name != null) {
            return name;
        } else if (unit.declarationOf(variable).scope() != Declaration.Scope.LOCAL) {
            throw new Unwritable("a use of " + variable + ", which this procedure cannot name,");
        }
        makeUp(variable);
        return nameOf(variable);
    }

    @Override
    Edit patch(List<Line> lines, Span span, boolean mayLackBraces) {
        int start = lineStart(span.start());
        return lines.isEmpty()
                ? Edit.removal(new Span(span.source(), start, span.end()))
                : new Edit(start, span.end(), join(lines, marginOf(span.start())));
    }

    /** The margin is part of the text, since a label may have to go there. */
    private String join(List<Line> lines, String margin) {
        String indent = fixed ? FIXED_MARGIN : margin.replaceFirst("\\S.*", "");
        List<String> texts = new ArrayList<>();
        for (Line line : lines) {
            String text = line.depth() == LABEL
                    ? String.format(Locale.ROOT, "%5s continue", line.text())
                    : indent
                            + (fixed ? "  " : level).repeat(Math.min(line.depth(), 8))
                            + (fixed ? upperCase(line.text()) : line.text());
            // Both forms join a continued line to the next with nothing between.
            while (text.length() > LAST_COLUMN) {
                int cut = hasString(line.text()) ? LAST_COLUMN : cutOf(text);
                texts.add(text.substring(0, cut) + (fixed ? "" : "&"));
                text = "     &" + text.substring(cut);
            }
            texts.add(commented(text, line.comment()));
        }
        return String.join(lineEnd, texts);
    }

    /** After a blank. That will not do within a string, since fixed form pads a short line. */
    private static int cutOf(String line) {
        int blank = line.lastIndexOf(' ', LAST_COLUMN - 1);
        return blank < LAST_COLUMN / 2 ? LAST_COLUMN : blank + 1;
    }

    /** In fixed form, a comment may have begun in the first column, or with no mark after the last. */
    private static String commented(String text, String comment) {
        if (comment.isEmpty()) {
            return text;
        } else if (text.isBlank() && comment.matches("[cC*].*")) {
            return comment;
        }
        return text + (text.isBlank() ? "" : " ") + (comment.startsWith("!") ? comment : "! " + comment.strip());
    }

    private static String upperCase(String statement) {
        return hasString(statement) ? statement : statement.toUpperCase(Locale.ROOT);
    }

    private static boolean hasString(String statement) {
        return statement.contains("'") || statement.contains("\"");
    }

    @Override
    void write(Step step, int depth, List<Line> out) {
        if (step instanceof Step.If choice) {
            out.add(new Line(depth, "if (" + formula.of(choice.condition()) + ") then"));
            block(choice.then(), depth + 1, out);
            if (!choice.otherwise().isEmpty()) {
                out.add(new Line(depth, "else"));
                block(choice.otherwise(), depth + 1, out);
            }
            out.add(new Line(depth, "end if"));
        } else if (step instanceof Step.Count loop) {
            String stride = formula.of(loop.step());
            loop(
                    "do " + spelling(loop.counter()) + " = " + formula.of(loop.first()) + ", " + formula.of(loop.last())
                            + (stride.equals("1") ? "" : ", " + stride),
                    loop.body(),
                    depth,
                    out);
        } else if (step instanceof Step.While loop) {
            loop("do while (" + formula.of(loop.condition()) + ")", loop.body(), depth, out);
        } else if (step instanceof Step.Label label) {
            out.add(new Line(LABEL, labelOf(label.name(), "", FIRST_NEW_LABEL)));
        } else if (!(step instanceof Step.Declare)) {
            out.add(new Line(depth, simple(step)));
        }
    }

    private void loop(String heading, List<Step> body, int depth, List<Line> out) {
        out.add(new Line(depth, heading));
        block(body, depth + 1, out);
        out.add(new Line(depth, "end do"));
    }

    private String simple(Step step) {
        if (step instanceof Step.Assign assign) {
            return formula.of(assign.target()) + " = " + formula.assigned(assign.value());
        } else if (step instanceof Step.Goto jump) {
            return "goto " + labelOf(jump.label(), "", FIRST_NEW_LABEL);
        } else if (step instanceof Step.Call call) {
            return "call "
                    + formula.invocation(call.procedure(), call.arguments()).text();
        } else if (step instanceof Step.Print print) {
            return print.items().stream()
                    .map(item -> ", " + formula.of(item))
                    .collect(Collectors.joining("", "print *", ""));
        } else if (step instanceof Step.Opaque opaque) {
            throw new Unwritable("a statement that holds " + opaque.cause());
        } else if (step instanceof Step.Stop) {
            // Only its text has its code or message.
            if (step.span().text().contains("\n")) {
                throw new Unwritable("a STOP of several lines");
            }
            return step.span().text();
        }
        // A function's value is in its result variable already.
        return "return";
    }

    @Override
    Optional<Edit> declarations() {
        List<Line> lines = List.copyOf(renamed()).stream()
                .map(unit::declarationOf)
                .map(local -> new Line(0, typeOf(local.storage()) + " " + nameOf(local.variable()) + boundsOf(local)))
                .sorted(Comparator.comparing(Line::text))
                .toList();
        int start = lineStart(vocabulary.start());
        return lines.isEmpty()
                ? Optional.empty()
                : Optional.of(new Edit(start, start, join(lines, marginOf(vocabulary.start())) + lineEnd));
    }

    private static String typeOf(Storage storage) {
        return switch (storage) {
            case BOOLEAN -> "logical";
            case INT32 -> "integer";
            case FLOAT -> "real";
            case DOUBLE -> "double precision";
            default -> "integer*" + storage.bytes();
        };
    }

    /** A declaration is evaluated as the procedure starts, so only constant bounds mean the same there. */
    private String boundsOf(Declaration local) {
        StringJoiner bounds = new StringJoiner(", ", "(", ")").setEmptyValue("");
        for (Declaration.Dimension dimension : local.dimensions()) {
            if (!(dimension.extent() instanceof Expr.Constant extent) || !(dimension.low() instanceof Expr.Constant)) {
                throw new Unwritable("the work array " + local.variable() + ", whose size is not a constant,");
            }
            bounds.add(
                    formula.of(dimension.low()) + ":" + formula.of(Exprs.add(Exprs.add(dimension.low(), extent), -1)));
        }
        return bounds.toString();
    }
}
