package ropewalk.transform.text;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Storage;
import ropewalk.procedure.Unit;
import ropewalk.source.Edit;
import ropewalk.source.Language;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Statements of C and of the loop language. */
final class CWriter extends Writer {
    private static final Map<Operation, String> UPDATES =
            Map.of(Primitive.ADD, "+=", Primitive.SUBTRACT, "-=", Primitive.MULTIPLY, "*=", Primitive.DIVIDE, "/=");

    private static final Pattern SPECIFIERS =
            Pattern.compile("(?:const\\s+)?+((?:(?!const\\b)\\w+\\s+)+?)(?:const\\s+)?\\w+\\s*[=,;\\[]");

    private final CFormula formula;
    private final boolean loopLanguage;
    private final List<Step> old;
    private final Namesakes namesakes;
    /** The wide counters that written loops declare, which may have been unsigned. */
    private final Set<Variable> retyped = new HashSet<>();

    private Set<String> writtenLabels = Set.of();

    CWriter(Unit unit, Procedure procedure, List<Step> body, Set<Variable> madeUp) {
        super(unit, body, madeUp);
        this.old = Steps.all(procedure.body()).toList();
        this.namesakes = new Namesakes(unit, procedure, body);
        this.formula = new CFormula(unit, this::nameOf);
        this.loopLanguage = unit.source().language() == Language.LOOP;
    }

    @Override
    void prepare(Span replaced, List<Step> before, List<Step> fresh) {
        for (Declaration declaration : unit.declarations().values()) {
            if (declaration.scope() == Declaration.Scope.GLOBAL && replaced.contains(declaration.span())) {
                throw new Unwritable("the static variable " + declaration.variable());
            }
        }
        writtenLabels = Steps.labels(fresh);
        namesakes.renamableIn(fresh).forEach(this::makeUp);
        namesakes.hiddenIn(fresh, this::isMadeUp).ifPresent(hidden -> {
            throw new Unwritable("a use of " + hidden + " where another variable has that name");
        });
        Steps.all(fresh, Step.Count.class)
                .filter(loop -> loop.local() && loop.counter().type() == Type.Scalar.LONG)
                .forEach(loop -> retyped.add(loop.counter()));
    }

    @Override
    Edit patch(List<Line> lines, Span span, boolean mayLackBraces) {
        String text = unit.source().text();
        boolean bare = mayLackBraces
                && text.substring(0, span.start())
                        .replaceAll("(?s)/\\*.*?\\*/|//[^\n]*", "")
                        .matches("(?s).*(\\)|\\belse)\\s*");
        List<Line> all = new ArrayList<>(lines);
        if (bare
                && lines.stream()
                                .filter(line -> line.depth() == 0 && line.text().matches("[^}].*"))
                                .count()
                        != 1) {
            all.replaceAll(Line::deeper);
            all.add(0, new Line(0, "{"));
            all.add(new Line(0, "}"));
        }
        if (!all.isEmpty()
                && !all.get(all.size() - 1).comment().isEmpty()
                && !text.substring(span.end()).matches("(?s)[ \t\r]*(\n.*)?")) {
            // The comment must not swallow the code that follows.
            all.add(new Line(0, ""));
        }
        return all.isEmpty()
                ? Edit.removal(span)
                : new Edit(span.start(), span.end(), join(all, marginOf(span.start())));
    }

    private String join(List<Line> lines, String margin) {
        String indent = margin.replaceFirst("\\S.*", "");
        return lines.stream()
                .map(line -> level.repeat(line.depth()) + (line.text() + " " + line.comment()).strip())
                .collect(Collectors.joining(lineEnd + indent));
    }

    @Override
    void write(Step step, int depth, List<Line> out) {
        if (step instanceof Step.If choice) {
            out.add(new Line(depth, "if (" + formula.of(choice.condition()) + ") {"));
            block(choice.then(), depth + 1, out);
            if (!choice.otherwise().isEmpty()) {
                out.add(new Line(depth, "} else {"));
                block(choice.otherwise(), depth + 1, out);
            }
            out.add(new Line(depth, "}"));
        } else if (step instanceof Step.Count loop) {
            braced(loopLanguage ? indexHeading(loop) : forHeading(loop), loop.body(), depth, out);
        } else if (step instanceof Step.While loop) {
            braced("while (" + formula.of(loop.condition()) + ")", loop.body(), depth, out);
        } else if (step instanceof Step.Marked marked) {
            out.add(new Line(0, "#pragma scop"));
            block(marked.body(), depth, out);
            out.add(new Line(0, "#pragma endscop"));
        } else {
            out.add(new Line(depth, keepsItsText(step) ? step.span().text() : simple(step) + ";"));
        }
    }

    /** An assignment that only moves keeps its macros and its spelling, if no other step comes from the same text. */
    private boolean keepsItsText(Step step) {
        Span span = step.span();
        return step instanceof Step.Assign
                && old.contains(step)
                && unit.mentionedBy(step).stream()
                        .noneMatch(variable -> isMadeUp(variable) || retyped.contains(variable))
                && span.source().equals(unit.source())
                && span.text().matches("(?!.*/[/*]).*;")
                && old.stream()
                        .filter(other -> !other.equals(step))
                        .map(Step::span)
                        .allMatch(other -> other.end() <= span.start()
                                || other.start() >= span.end()
                                || (other.start() < span.start() && other.end() >= span.end()))
                && unit.declarations().values().stream().noneMatch(local -> span.contains(local.span()));
    }

    private void braced(String heading, List<Step> body, int depth, List<Line> out) {
        out.add(new Line(depth, heading + " {"));
        block(body, depth + 1, out);
        out.add(new Line(depth, "}"));
    }

    private String simple(Step step) {
        if (step instanceof Step.Assign assign) {
            return assign.value() instanceof Expr.Apply update
                            && UPDATES.containsKey(update.operation())
                            && Exprs.same(update.operand(0), assign.target())
                            && update.type() != Type.Scalar.LONG
                    ? formula.target(assign.target()) + " " + UPDATES.get(update.operation()) + " "
                            + formula.of(update.operand(1))
                    : formula.target(assign.target()) + " = " + formula.assigned(assign.value());
        } else if (step instanceof Step.Declare declare) {
            return declaration(unit.declarationOf(declare.variable()), declare.span());
        } else if (step instanceof Step.Label label) {
            return labelOf(label.name(), "label_", 1) + ":";
        } else if (step instanceof Step.Goto jump) {
            // A break or a continue has no label in the text, unless that is written too.
            boolean stays =
                    !writtenLabels.contains(jump.label()) && jump.span().text().matches("(break|continue);");
            return stays ? jump.span().text().replace(";", "") : "goto " + labelOf(jump.label(), "label_", 1);
        } else if (step instanceof Step.Call call) {
            return formula.invocation(call.procedure(), call.arguments()).text();
        } else if (step instanceof Step.Return exit) {
            return exit.value() == null ? "return" : "return " + formula.assigned(exit.value());
        }
        throw new Unwritable(
                step instanceof Step.Opaque opaque
                        ? "a statement that holds " + opaque.cause()
                        : step.span().text());
    }

    /** A storage does not say whether a wide integer is unsigned, which the statements that stay as they are rely on. */
    private static String typeOf(Declaration local, Span statement) {
        Matcher written = SPECIFIERS.matcher(statement.text());
        return local.storage() == Storage.INT64
                        && local.span().text().equals(local.variable().name())
                        && written.lookingAt()
                ? written.group(1).strip().replaceAll("\\s+", " ")
                : local.storage().nameInC();
    }

    private String declaration(Declaration local, Span statement) {
        if (local.dimensions().stream().anyMatch(dimension -> dimension.extent() == null)) {
            throw new Unwritable("the declaration of " + local.variable());
        }
        return (loopLanguage ? "scalar" : typeOf(local, statement)) + " " + nameOf(local.variable())
                + local.dimensions().stream()
                        .map(dimension -> "[" + formula.of(Objects.requireNonNull(dimension.extent())) + "]")
                        .collect(Collectors.joining());
    }

    private String indexHeading(Step.Count loop) {
        boolean up = loop.direction() == Step.Direction.UP;
        String stride = formula.of(up ? loop.step() : Exprs.negate(loop.step()));
        return "for (index " + nameOf(loop.counter()) + ": " + formula.of(loop.first()) + (up ? " to " : " downto ")
                + formula.of(loop.last()) + (stride.equals("1") ? "" : " step " + stride) + ")";
    }

    private String forHeading(Step.Count loop) {
        boolean up = loop.direction() == Step.Direction.UP;
        String counter = nameOf(loop.counter());
        String stride = formula.of(up ? loop.step() : Exprs.negate(loop.step()));
        boolean strict = up
                && loop.last() instanceof Expr.Apply last
                && Exprs.is(last, Primitive.SUBTRACT)
                && Exprs.valueOf(last.operand(1)).isPresent();
        return "for ("
                + (loop.local()
                        ? Storage.of((Type.Scalar) loop.counter().type()).nameInC() + " "
                        : "")
                + counter + " = " + formula.assigned(loop.first()) + "; "
                + (loop.local() ? counter : formula.of(loop.counter())) + (strict ? " < " : up ? " <= " : " >= ")
                + formula.term(strict ? Exprs.add(loop.last(), 1) : loop.last()).within(Formula.SUM) + "; "
                + counter + (stride.equals("1") ? up ? "++" : "--" : (up ? " += " : " -= ") + stride) + ")";
    }
}
