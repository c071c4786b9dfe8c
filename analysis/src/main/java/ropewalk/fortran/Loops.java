package ropewalk.fortran;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Statement;
import ropewalk.fortran.syntax.Term;
import ropewalk.fortran.syntax.Terms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.parsing.Typed;
import ropewalk.procedure.Step;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** One DO construct, in any of its forms. */
final class Loops {
    private record Control(Variable counter, Expr first, Expr last, Expr step) {
        Step over(List<Step> body, boolean local, Span span) {
            OptionalLong stride = Exprs.valueOf(step);
            Step.Direction known = stride.orElse(0) > 0 ? Step.Direction.UP : Step.Direction.DOWN;
            return new Step.Count(
                    counter, first, last, step, stride.isEmpty() ? Step.Direction.BY_STEP : known, local, body, span);
        }
    }

    private final Blocks blocks;
    private final Statement opening;
    private final Expressions expressions;
    private final Emitter emitter;
    private final Phrase terminal;
    private final Phrase control;

    Loops(Blocks blocks, Statement opening) {
        this.blocks = blocks;
        this.opening = opening;
        this.expressions = blocks.expressions;
        this.emitter = expressions.emitter;
        this.terminal = opening.rest().digits();
        this.control = opening.rest().from(terminal.length()).without(",");
    }

    void translate() {
        if (control.isEmpty()) {
            List<Step> body = body();
            emitter.add(new Step.While(Exprs.TRUE, body, span()));
        } else if (control.startsWith("while(")) {
            conditional(control.afterWord());
        } else if (control.startsWith("concurrent(")) {
            concurrent(control.afterWord());
        } else {
            counted();
        }
    }

    private Span span() {
        return opening.through(blocks.latest());
    }

    private List<Step> body() {
        return emitter.collect(() -> {
            if (terminal.isEmpty()) {
                emitter.addAll(blocks.until(opening, Keyword.END_DO));
                close();
            } else {
                upTo(terminal.label());
            }
            emitter.add(new Step.Label(
                    Blocks.madeUp("cycle", opening), blocks.latest().span()));
        });
    }

    private void close() {
        blocks.expect(opening, Keyword.END_DO);
        blocks.label(blocks.latest());
    }

    /** An inner loop that ends at the same label ends this one too. */
    private void upTo(String label) {
        do {
            Statement next = blocks.next(opening, "statement with the label " + label + " to end it");
            if (next.keyword() == Keyword.END_DO && hasLabel(next, label)) {
                close();
            } else {
                blocks.statement(next);
            }
        } while (!hasLabel(blocks.latest(), label));
    }

    private static boolean hasLabel(Statement statement, String label) {
        return !statement.label().isEmpty() && statement.label().label().equals(label);
    }

    private void conditional(Phrase text) {
        text.afterGroup().requireEmpty();
        List<Expr> condition = new ArrayList<>();
        List<Step> steps = new ArrayList<>(
                emitter.collect(() -> condition.add(blocks.opaques.condition(text.group(), opening.span()))));
        Expr test = condition.get(0);
        if (!steps.isEmpty()) {
            Step leave = new Step.Goto(Blocks.madeUp("exit", opening), opening.span());
            steps.add(new Step.If(Exprs.not(test), List.of(leave), List.of(), opening.span()));
            test = Exprs.TRUE;
        }
        steps.addAll(body());
        emitter.add(new Step.While(test, List.copyOf(steps), span()));
    }

    private void counted() {
        ImpliedDo written = ImpliedDo.of(Terms.list(control))
                .filter(loop -> loop.items().isEmpty())
                .orElseThrow(() -> control.error("expected a counter and its bounds here, as in I = 1, N"));
        Variable counter;
        try {
            Value target = blocks.actions.assignments.target(written.counter());
            if (!(target.element() instanceof Variable variable) || !Typed.isNumber(variable)) {
                throw control.error("the counter of a loop must be a scalar number");
            } else if (!Exprs.isIntegral(variable.type())) {
                throw new Unanalysable("the real counter " + variable.name());
            }
            counter = variable;
        } catch (Unanalysable cause) {
            uncounted(cause);
            return;
        }
        Control bounds = control(counter, written.first(), written.last(), written.step());
        blocks.actions.assignments.counters.add(counter);
        List<Step> body = body();
        blocks.actions.assignments.counters.remove(counter);
        emitter.add(bounds.over(body, false, span()));
    }

    /** A loop that an opaque step continues or ends. */
    private void uncounted(Unanalysable cause) {
        List<Step> steps = emitter.collect(() -> {
            Expr done = blocks.opaques.outcome(cause.phrase(), List.of(control), Type.Scalar.BOOLEAN, opening.span());
            Step leave = new Step.Goto(Blocks.madeUp("exit", opening), opening.span());
            emitter.add(new Step.If(done, List.of(leave), List.of(), opening.span()));
            emitter.addAll(body());
        });
        emitter.add(new Step.While(Exprs.TRUE, steps, span()));
    }

    private Control control(Variable counter, Term first, Term last, Term step) {
        return new Control(
                counter, bound(first, counter), bound(last, counter), Typed.step(bound(step, counter), step.span()));
    }

    private Expr bound(Term term, Variable counter) {
        // The counter is left out, so that an opaque bound is not taken to write it.
        Phrase bounds = control.from(control.find("=") + 1);
        return blocks.opaques.evaluate(
                bounds,
                counter.type(),
                opening.span(),
                () -> Operators.assignable(expressions.scalar(term), counter.type(), term.span()));
    }

    /** Its indices are its own, and the first varies fastest. */
    private void concurrent(Phrase header) {
        if (!header.afterGroup().isEmpty()) {
            throw header.afterGroup().error("Ropewalk does not read the locality of DO CONCURRENT");
        }
        Phrase list = header.group();
        List<Phrase> parts =
                list.from(list.find("::") < 0 ? 0 : list.find("::") + 2).split(",");
        Map<String, Variable> indices = new LinkedHashMap<>();
        List<Control> controls = new ArrayList<>();
        for (Phrase part : parts) {
            if (Terms.list(part).stream().findFirst().orElse(null) instanceof Term.Named index
                    && index.value() instanceof Term.Range range
                    && range.first() != null
                    && range.last() != null) {
                Variable counter = expressions.variables.makeUp(
                        index.name().name(),
                        Type.Scalar.INTEGER,
                        List.of(),
                        index.name().span());
                indices.put(counter.name(), counter);
                Term step = range.stride() == null ? new Term.Numeral("1", range.span()) : range.stride();
                controls.add(control(counter, range.first(), range.last(), step));
            }
        }
        if (controls.isEmpty() || controls.size() > Value.POSITIONS.size() || parts.size() > controls.size() + 1) {
            throw header.error("expected indices and their ranges here, as in (I = 1:N)");
        }
        blocks.actions.assignments.counters.addAll(indices.values());
        List<Step> nest = expressions.binding(
                indices,
                () -> emitter.collect(() -> {
                    Expr mask = parts.size() > controls.size()
                            ? blocks.opaques.condition(parts.get(parts.size() - 1), opening.span())
                            : Exprs.TRUE;
                    List<Step> body = body();
                    emitter.addAll(
                            mask.equals(Exprs.TRUE) ? body : List.of(new Step.If(mask, body, List.of(), span())));
                }));
        for (Control each : controls) {
            nest = List.of(each.over(nest, true, span()));
        }
        emitter.addAll(nest);
    }
}
