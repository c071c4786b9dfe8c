package ropewalk.nest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Statement.Forall;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * A nest cut in two at a reduction inside its iterations, such as the sum in a matrix product, so that the reduction's
 * loop can be spread over ranks as well.
 *
 * @param terms builds an array of the reduction's totals, with an element for each iteration of the spine
 * @param finish does the rest of each iteration, reading the totals
 */
record Fission(Forall terms, Forall finish) {
    /** Empty unless the first loop in the spine's body is a forall of reductions that may be regrouped. */
    static Optional<Fission> of(Spine spine) {
        List<Statement> body = spine.innermost().body();
        return body.stream()
                .filter(statement -> Trees.statements(List.of(statement)).anyMatch(Spine::isCostly))
                .findFirst()
                .filter(statement -> statement instanceof Forall loop
                        && loop.results().stream()
                                .allMatch(result ->
                                        new Output(List.of(loop), List.of(result)).manner() == Output.Manner.COMBINED))
                .map(statement -> at(spine, (Forall) statement));
    }

    private static Fission at(Spine spine, Forall reduction) {
        int last = spine.levels().size() - 1;
        List<Statement> body = spine.innermost().body();
        int place = body.indexOf(reduction);
        Set<Variable> needed = new HashSet<>();
        List<Statement> forTerms = new ArrayList<>();
        Forall terms = reduction;
        for (int level = last; level >= 0; level--) {
            Forall loop = spine.levels().get(level);
            needed.addAll(Trees.free(List.of(terms)));
            List<Statement> kept =
                    slice(level == last ? body.subList(0, place) : spine.statementsAt(level), needed, List.of());
            forTerms.addAll(kept);
            kept.add(terms);
            List<LoopResult> gathered = terms.results().stream()
                    .<LoopResult>map(inner -> new LoopResult.Gather(
                            new Variable(
                                    inner.target().name(),
                                    new Type.ArrayOf(inner.target().type())),
                            inner.target(),
                            null,
                            loop.low()))
                    .toList();
            terms = new Forall(loop.index(), loop.low(), loop.high(), kept, gathered, loop.span());
        }
        Forall copied = (Forall) Rewrite.copy(List.of(terms)).get(0);
        List<Statement> rest = new ArrayList<>(body);
        rest.remove(place);
        rest.addAll(place, totalsRead(spine, reduction, copied));
        return new Fission(copied, finish(spine, 0, rest, forTerms));
    }

    private static List<Statement> totalsRead(Spine spine, Forall reduction, Forall terms) {
        List<Statement> lets = new ArrayList<>();
        for (int k = 0; k < reduction.results().size(); k++) {
            Expr total = terms.results().get(k).target();
            for (Forall level : spine.levels()) {
                total = Exprs.element(total, level.index(), Span.NONE);
            }
            lets.add(new Statement.Let(reduction.results().get(k).target(), total));
        }
        return lets;
    }

    private static Forall finish(Spine spine, int level, List<Statement> innermost, List<Statement> forTerms) {
        Forall loop = spine.levels().get(level);
        List<Statement> body =
                new ArrayList<>(level + 1 < spine.levels().size() ? spine.statementsAt(level) : innermost);
        if (level + 1 < spine.levels().size()) {
            body.add(finish(spine, level + 1, innermost, forTerms));
        }
        Set<Variable> needed = new HashSet<>();
        Trees.expressions(loop).forEach(expression -> needed.addAll(Trees.free(expression)));
        // What the terms did not need stays even if nothing here does, since it may fault.
        List<Statement> kept = slice(
                body,
                needed,
                body.stream().filter(statement -> !forTerms.contains(statement)).toList());
        return new Forall(loop.index(), loop.low(), loop.high(), kept, loop.results(), loop.span());
    }

    /** The statements {@code wanted}, and those that they or the variables {@code needed} depend on. */
    private static List<Statement> slice(List<Statement> statements, Set<Variable> needed, List<Statement> wanted) {
        List<Statement> kept = new ArrayList<>();
        for (int k = statements.size() - 1; k >= 0; k--) {
            List<Statement> one = statements.subList(k, k + 1);
            if (wanted.containsAll(one)
                    || !Collections.disjoint(needed, Trees.introduced(one.get(0)))
                    || !Collections.disjoint(needed, Trees.assigned(one))) {
                needed.addAll(Trees.free(one));
                needed.addAll(Trees.assigned(one));
                kept.addAll(0, one);
            }
        }
        return kept;
    }
}
