package ropewalk.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.flow.FlowGraph.Node;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Variable;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** A procedure as text in SSA form. Scalars carry their version's number, and a φ that nothing reads is left out. */
public final class SsaListing {
    /** One line, so many levels deep, with the statement that it belongs to. */
    public record Line(int depth, String text, boolean merge, Span span) {}

    private final Unit unit;
    private final Ssa ssa;
    private final Set<Ssa.Version> read = new HashSet<>();
    private final Map<Ssa.Version, Variable> names = new HashMap<>();
    private final Map<Variable, Integer> counts = new HashMap<>();
    private final List<Line> lines = new ArrayList<>();

    private SsaListing(Unit unit, Procedure procedure) {
        this.unit = unit;
        this.ssa = new Ssa(unit, new FlowGraph(procedure));
        Set<Node> nodes = ssa.flow().graph().vertexSet();
        nodes.forEach(node ->
                ssa.readBy(node).forEach(variable -> read.addAll(ssa.sourcesOf(ssa.before(node, variable)))));
        for (Node node : nodes) {
            mergesAt(node).forEach(this::number);
            scalars(ssa.definedBy(node)).forEach(variable -> number(new Ssa.Version(variable, node, false)));
        }
    }

    public static List<Line> of(Unit unit, Procedure procedure) {
        SsaListing listing = new SsaListing(unit, procedure);
        listing.block(procedure.body(), 0);
        return List.copyOf(listing.lines);
    }

    private static Stream<Variable> scalars(Set<Variable> variables) {
        return variables.stream().filter(variable -> variable.type() instanceof Type.Scalar);
    }

    private List<Ssa.Version> mergesAt(Node node) {
        return scalars(ssa.mergedAt(node))
                .map(variable -> new Ssa.Version(variable, node, true))
                .filter(read::contains)
                .toList();
    }

    private void number(Ssa.Version version) {
        names.put(version, numbered(version.variable(), counts.merge(version.variable(), 1, Integer::sum)));
    }

    private static Variable numbered(Variable variable, int number) {
        StringBuilder name = new StringBuilder(variable.name());
        Integer.toString(number).chars().forEach(digit -> name.append((char) ('₀' + digit - '0')));
        return new Variable(name.toString(), variable.type());
    }

    private Variable nameOf(Ssa.Version version) {
        Variable variable = version.variable();
        return variable.type() instanceof Type.Scalar
                ? names.computeIfAbsent(version, unused -> numbered(variable, 0))
                : variable;
    }

    private void block(List<Step> steps, int depth) {
        for (Step step : steps) {
            if (step instanceof Step.Marked marked) {
                block(marked.body(), depth);
            } else if (step instanceof Step.Label) {
                lines.add(new Line(depth, Headings.of(step, unit), false, step.span()));
            } else if (!(step instanceof Step.Declare)) {
                statement(step, depth);
            }
        }
    }

    private void statement(Step step, int depth) {
        Node node = ssa.flow().nodeOf(step);
        for (Ssa.Version merge : mergesAt(node)) {
            String operands = ssa.operandsOf(merge).stream()
                    .map(operand -> nameOf(operand).name())
                    .collect(Collectors.joining(", "));
            lines.add(new Line(depth, nameOf(merge) + " = φ(" + operands + ")", true, step.span()));
        }
        Step renamed = Steps.rebuild(
                step,
                held -> Rewrite.bottomUp(
                        held, part -> part instanceof Variable variable ? nameOf(ssa.before(node, variable)) : part),
                block -> block);
        Set<Variable> others = new LinkedHashSet<>(ssa.definedBy(node));
        if (step instanceof Step.Assign assign
                && assign.target() instanceof Variable target
                && renamed instanceof Step.Assign reading) {
            others.remove(target);
            renamed = new Step.Assign(nameOf(ssa.after(node, target)), reading.value(), step.span());
        } else if (renamed instanceof Step.Count loop) {
            others.remove(loop.counter());
            renamed = loop.withCounter(nameOf(ssa.after(node, loop.counter())));
        }
        String changed = scalars(others)
                .map(variable -> ssa.after(node, variable))
                .filter(read::contains)
                .map(version -> nameOf(version).name())
                .collect(Collectors.joining(", "));
        lines.add(new Line(
                depth, Headings.of(renamed, unit) + (changed.isEmpty() ? "" : "  → " + changed), false, step.span()));
        List<List<Step>> blocks = Steps.blocks(step);
        for (int k = 0; k < blocks.size(); k++) {
            if (k > 0 && !blocks.get(k).isEmpty()) {
                lines.add(new Line(depth, "else", false, step.span()));
            }
            block(blocks.get(k), depth + 1);
        }
    }
}
