package ropewalk.nest;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Statement;
import ropewalk.ir.Statement.Forall;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * A nest split so that results whose order matters come out the same on any number of ranks.
 *
 * @param spread the nest with each such result replaced by arrays of its terms and of its mask
 * @param terms those arrays
 * @param folds loops that make the results from the whole arrays, in the program's order
 */
public record Replay(Spine spread, List<Variable> terms, List<Statement> folds) {
    static Replay of(Spine spine) {
        List<List<LoopResult>> chains = new ArrayList<>();
        List<Variable> terms = new ArrayList<>();
        List<Statement> folds = new ArrayList<>();
        for (Output output : spine.outputs()) {
            if (output.manner() != Output.Manner.REPLAYED) {
                chains.add(output.chain());
                continue;
            }
            Expr mask = output.term().mask();
            List<Expr> kept = mask == null
                    ? List.of(output.term().value())
                    : List.of(output.term().value(), mask);
            List<Expr> arrays = new ArrayList<>();
            for (Expr value : kept) {
                List<LoopResult> chain =
                        stored(spine, value, output.target().name() + (arrays.isEmpty() ? "_terms" : "_mask"));
                chains.add(chain);
                terms.add(chain.get(0).target());
                arrays.add(chain.get(0).target());
            }
            folds.add(fold(output, 0, arrays));
        }
        return new Replay(terms.isEmpty() ? spine : withResults(spine, chains), terms, folds);
    }

    private static List<LoopResult> stored(Spine spine, Expr term, String name) {
        List<LoopResult> chain = new ArrayList<>();
        Expr value = term;
        for (int level = spine.levels().size() - 1; level >= 0; level--) {
            Variable array = new Variable(name, new Type.ArrayOf(value.type()));
            chain.add(
                    0,
                    new LoopResult.Gather(
                            array, value, null, spine.levels().get(level).low()));
            value = array;
        }
        return chain;
    }

    private static Spine withResults(Spine spine, List<List<LoopResult>> chains) {
        List<Forall> levels = new ArrayList<>();
        for (int level = spine.levels().size() - 1; level >= 0; level--) {
            int at = level;
            Forall loop = spine.levels().get(level);
            List<Statement> body = Stream.concat(
                            spine.statementsAt(level).stream(), levels.stream().limit(1))
                    .toList();
            List<LoopResult> results =
                    chains.stream().map(chain -> chain.get(at)).toList();
            levels.add(0, new Forall(loop.index(), loop.low(), loop.high(), body, results, loop.span()));
        }
        return new Spine(levels);
    }

    /** One level of the original clause, reading the terms and then, if there is one, the mask from {@code arrays}. */
    private static Forall fold(Output output, int level, List<Expr> arrays) {
        Forall original = output.levels().get(level);
        Variable index = new Variable(original.index().name(), Type.Scalar.INTEGER);
        List<Expr> elements = arrays.stream()
                .map(array -> Exprs.element(array, index, original.span()))
                .toList();
        Expr low = Exprs.lowerBound(arrays.get(0));
        LoopResult clause = output.chain().get(level);
        boolean innermost = level + 1 == output.levels().size();
        LoopResult result = rebuilt(
                clause,
                innermost ? elements.get(0) : clause.value(),
                innermost && elements.size() > 1 ? elements.get(1) : null,
                level == 0 && clause instanceof LoopResult.Gather gather ? gather.lowerBound() : low);
        List<Statement> body = innermost ? List.of() : List.of(fold(output, level + 1, elements));
        return new Forall(index, low, Exprs.upperBound(arrays.get(0)), body, List.of(result), original.span());
    }

    private static LoopResult rebuilt(LoopResult clause, Expr value, @Nullable Expr mask, Expr lowerBound) {
        if (clause instanceof LoopResult.Reduce reduce) {
            return new LoopResult.Reduce(clause.target(), value, mask, reduce.reduction(), reduce.order());
        }
        return clause instanceof LoopResult.Gather
                ? new LoopResult.Gather(clause.target(), value, mask, lowerBound)
                : new LoopResult.Last(clause.target(), value, mask);
    }
}
