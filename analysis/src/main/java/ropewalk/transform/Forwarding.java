package ropewalk.transform;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jgrapht.GraphPath;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.MaskSubgraph;
import org.jspecify.annotations.Nullable;
import ropewalk.flow.FlowGraph;
import ropewalk.flow.FlowGraph.Node;
import ropewalk.flow.Ssa;
import ropewalk.ir.Expr;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;

/** Forward substitution and constant propagation, by a procedure's SSA form. */
final class Forwarding {
    private final Unit unit;
    private final Procedure procedure;
    private final Ssa ssa;
    private final IdentityHashMap<Step, Map<Variable, Expr>> substitutes = new IdentityHashMap<>();
    private final List<Refusal> refusals = new ArrayList<>();

    private Forwarding(Unit unit, Procedure procedure) {
        this.unit = unit;
        this.procedure = procedure;
        this.ssa = new Ssa(unit, new FlowGraph(procedure));
    }

    /** Puts an assignment's value wherever it alone is read, and drops the assignment if nothing needs it then. */
    static List<Step> substitute(Spot spot) {
        if (!(spot.step() instanceof Step.Assign assign) || !(assign.target() instanceof Variable scalar)) {
            throw new Refusal(
                    "this is not an assignment to a scalar", spot.step().span());
        }
        Forwarding forwarding = new Forwarding(spot.unit(), spot.procedure());
        forwarding.forward(assign, scalar, assign.value());
        if (forwarding.substitutes.isEmpty()) {
            throw forwarding.refusals.stream()
                    .findFirst()
                    .orElse(new Refusal("nothing reads this value of " + scalar, assign.span()));
        }
        Declaration declaration = spot.unit().declarationOf(scalar);
        boolean dead = forwarding.refusals.isEmpty()
                && declaration.scope() == Declaration.Scope.LOCAL
                && declaration.sharing() == Declaration.Sharing.NONE
                && Steps.all(spot.procedure().body(), Step.Declare.class)
                        .noneMatch(array -> spot.unit().mentionedBy(array).contains(scalar));
        return forwarding.rewritten(dead ? assign : null);
    }

    /** Puts each constant wherever it alone is read, until no more arise. */
    static List<Step> propagate(Unit unit, Procedure procedure, List<Refusal> refusals) {
        Forwarding forwarding = new Forwarding(unit, procedure);
        Steps.all(procedure.body()).forEach(step -> {
            if (step instanceof Step.Assign assign
                    && assign.target() instanceof Variable scalar
                    && assign.value() instanceof Expr.Constant) {
                forwarding.forward(assign, scalar, assign.value());
            }
        });
        refusals.addAll(forwarding.refusals);
        return forwarding.substitutes.isEmpty()
                ? procedure.body()
                : propagate(unit, procedure.with(forwarding.rewritten(null)), refusals);
    }

    private void forward(Step.Assign assign, Variable scalar, Expr value) {
        if (unit.declarationOf(scalar).storage().narrows()
                || Steps.calls(assign).findAny().isPresent()) {
            refusals.add(new Refusal("the assignment calls a function or narrows its value", assign.span()));
            return;
        }
        Node definition = ssa.flow().nodeOf(assign);
        Ssa.Version version = ssa.after(definition, scalar);
        for (Node use : ssa.flow().reachable().stream()
                .sorted(Comparator.comparingInt(Node::number))
                .toList()) {
            if (ssa.readBy(use).contains(scalar)
                    && ssa.sourcesOf(ssa.before(use, scalar)).contains(version)) {
                obstacle(definition, version, value, use)
                        .ifPresentOrElse(
                                refusals::add,
                                () -> substitutes
                                        .computeIfAbsent(use.statement().orElseThrow(), unused -> new HashMap<>())
                                        .put(scalar, value));
            }
        }
    }

    private Optional<Refusal> obstacle(Node definition, Ssa.Version version, Expr value, Node use) {
        Step reader = use.statement().orElseThrow();
        String place = "line " + reader.span().line();
        if (!ssa.before(use, version.variable()).equals(version)) {
            return Optional.of(bypass(definition, use)
                    .map(jump -> Legality.secondEntry(jump, unit))
                    .orElse(new Refusal(
                            place + " may also read another value of " + version.variable(), reader.span())));
        } else if (reader instanceof Step.Return && unit.source().language().isFortran()) {
            return Optional.of(new Refusal("the function returns " + version.variable() + " itself", reader.span()));
        } else if (reader instanceof Step.Opaque
                || (Steps.calls(reader).findAny().isPresent() && !isSafeInCall(use, version.variable(), value))) {
            return Optional.of(new Refusal(place + " may change what it is given", reader.span()));
        }
        return Trees.free(value).stream()
                .filter(operand ->
                        !ssa.before(definition, operand).equals(ssa.before(use, operand)) || isHidden(operand, reader))
                .findFirst()
                .map(operand -> new Refusal(operand + " may have another value on " + place, reader.span()));
    }

    /** A call may be given the variable itself, or change an operand before the value is needed. */
    private boolean isSafeInCall(Node use, Variable scalar, Expr value) {
        return !ssa.definedBy(use).contains(scalar) && !Trees.reads(value, ssa.definedBy(use));
    }

    /** Whether an operand's name may mean something else at a statement, since it or a namesake is declared in a block. */
    private boolean isHidden(Variable operand, Step reader) {
        return Steps.all(procedure.body())
                .flatMap(step -> Steps.blocks(step).stream()
                        .filter(block -> !(step instanceof Step.Marked))
                        .flatMap(block -> declaredIn(step, block)
                                .filter(local -> local.name().equals(operand.name()))
                                .map(local -> local.equals(operand)
                                        != Steps.all(block).anyMatch(reader::equals))))
                .anyMatch(Boolean::booleanValue);
    }

    private static Stream<Variable> declaredIn(Step parent, List<Step> block) {
        return Stream.concat(
                parent instanceof Step.Count loop && loop.local() ? Stream.of(loop.counter()) : Stream.empty(),
                block.stream()
                        .flatMap(step ->
                                step instanceof Step.Declare declare ? Stream.of(declare.variable()) : Stream.empty()));
    }

    /** A jump by which control can reach a use without passing a definition. */
    private Optional<Step> bypass(Node definition, Node use) {
        GraphPath<Node, FlowGraph.Edge> path = BFSShortestPath.findPathBetween(
                new MaskSubgraph<>(
                        ssa.flow().graph(), node -> node.equals(definition) && !node.equals(use), edge -> false),
                ssa.flow().entry(),
                use);
        return Stream.ofNullable(path)
                .flatMap(found -> found.getVertexList().stream())
                .flatMap(node -> node.statement().stream())
                .filter(Step.Goto.class::isInstance)
                .reduce((earlier, later) -> later);
    }

    private List<Step> rewritten(@Nullable Step dropped) {
        return rewritten(procedure.body(), dropped);
    }

    private List<Step> rewritten(List<Step> steps, @Nullable Step dropped) {
        List<Step> out = new ArrayList<>();
        for (Step step : steps) {
            Map<Variable, Expr> values = substitutes.getOrDefault(step, Map.of());
            Step rebuilt =
                    Steps.rebuild(step, held -> Substitutes.in(held, values), block -> rewritten(block, dropped));
            if (step instanceof Step.Assign assign
                    && assign.target() instanceof Variable
                    && rebuilt instanceof Step.Assign reading) {
                rebuilt = new Step.Assign(assign.target(), reading.value(), step.span());
            }
            if (!step.equals(dropped)) {
                out.add(rebuilt);
            }
        }
        return out;
    }
}
