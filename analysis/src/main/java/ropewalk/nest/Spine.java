package ropewalk.nest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Statement;
import ropewalk.ir.Statement.Forall;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** A chain of foralls, each of which only hands on the results of the next, as those of a cross product do. */
public record Spine(List<Forall> levels) {
    public Forall root() {
        return levels.get(0);
    }

    public Forall innermost() {
        return levels.get(levels.size() - 1);
    }

    /** The body of a level, without the next level. */
    public List<Statement> statementsAt(int level) {
        List<Statement> body = new ArrayList<>(levels.get(level).body());
        if (level + 1 < levels.size()) {
            Variable inner = levels.get(level + 1).index();
            body.removeIf(statement ->
                    statement instanceof Forall loop && loop.index().equals(inner));
        }
        return body;
    }

    /** For each result of the root, the result of every level that it comes from. */
    public List<Output> outputs() {
        return root().results().stream().map(this::follow).toList();
    }

    private Output follow(LoopResult outermost) {
        List<LoopResult> chain = new ArrayList<>(List.of(outermost));
        for (Forall level : levels.subList(1, levels.size())) {
            chain.add(source(chain.get(chain.size() - 1), level).orElseThrow());
        }
        return new Output(levels, chain);
    }

    /** The forall that can follow {@code outer} in a spine, if its bounds are affine. */
    static Optional<Forall> next(Forall outer) {
        // What stands between two levels is repeated by every rank that shares the outer iteration, so it must be
        // cheap.
        List<Statement> costly =
                Trees.statements(outer.body()).filter(Spine::isCostly).toList();
        if (costly.isEmpty()
                || !(costly.get(0) instanceof Forall inner)
                || !outer.body().contains(inner)) {
            return Optional.empty();
        }
        List<Statement> others = new ArrayList<>(outer.body());
        others.remove(inner);
        Set<Variable> made = Set.copyOf(Trees.introduced(inner));
        Set<Expr> handedOn = outer.results().stream().map(LoopResult::value).collect(Collectors.toSet());
        boolean chained = Trees.statements(others).noneMatch(costly::contains)
                && Collections.disjoint(Trees.free(others), made)
                && handedOn.equals(made)
                && handedOn.size() == outer.results().size()
                && outer.results().stream()
                        .allMatch(result ->
                                continues(result, source(result, inner).orElseThrow(), inner));
        return chained ? Optional.of(inner) : Optional.empty();
    }

    static boolean isCostly(Statement statement) {
        return statement instanceof Statement.While
                || statement instanceof Statement.For
                || statement instanceof Statement.Call
                || statement instanceof Forall;
    }

    private static Optional<LoopResult> source(LoopResult outer, Forall inner) {
        return inner.results().stream()
                .filter(result -> result.target().equals(outer.value()))
                .findFirst();
    }

    private static boolean continues(LoopResult outer, LoopResult inner, Forall innerLoop) {
        if (outer.mask() != null) {
            return false;
        } else if (outer instanceof LoopResult.Reduce a && inner instanceof LoopResult.Reduce b) {
            return a.reduction() == b.reduction() && a.order() == b.order();
        } else if (outer instanceof LoopResult.Gather && inner instanceof LoopResult.Gather gather) {
            return gather.target().type() instanceof Type.ArrayOf && Exprs.same(gather.lowerBound(), innerLoop.low());
        }
        return outer instanceof LoopResult.Last && inner instanceof LoopResult.Last;
    }
}
