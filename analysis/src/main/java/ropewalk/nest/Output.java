package ropewalk.nest;

import java.util.List;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Statement.Forall;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** One result of a nest, with the clause that makes it at each level of the spine. */
public record Output(List<Forall> levels, List<LoopResult> chain) {
    /** How the ranks' contributions become the result. */
    public enum Manner {
        /** An array whose elements stay where they were computed. */
        STORED,
        /** A reduction that may be regrouped: each rank reduces its own terms, and the ranks combine theirs. */
        COMBINED,
        /** An array of totals, each with terms from several ranks: they send their partial totals to its owner. */
        ACCUMULATED,
        /** The order of the terms matters: they are stored, sent to every rank, and taken there in order. */
        REPLAYED,
        /** The terms are records, unions or streams, which do not travel. */
        IMMOVABLE
    }

    public Variable target() {
        return chain.get(0).target();
    }

    /** The clause of the innermost level, whose value is one iteration's contribution. */
    public LoopResult term() {
        return chain.get(chain.size() - 1);
    }

    public Manner manner() {
        Expr value = term().value();
        if (!(value.type() instanceof Type.Scalar) && Shape.rankOf(value.type()) == 0) {
            return Manner.IMMOVABLE;
        }
        if (chain.get(0) instanceof LoopResult.Gather && term() instanceof LoopResult.Reduce) {
            return Manner.ACCUMULATED;
        }
        if (chain.get(0) instanceof LoopResult.Gather gather
                && gather.target().type() instanceof Type.ArrayOf
                && term().mask() == null
                && Exprs.same(gather.lowerBound(), levels.get(0).low())) {
            return Manner.STORED;
        }
        if (term() instanceof LoopResult.Reduce reduce && reduce.reduction() != LoopResult.Reduction.CATENATE) {
            return reduce.order() == LoopResult.Order.ANY || !rounds() ? Manner.COMBINED : Manner.REPLAYED;
        }
        return Manner.REPLAYED;
    }

    /** Whether this is a reduction that {@link LoopResult.Reduce#rounds rounds}. */
    public boolean rounds() {
        return term() instanceof LoopResult.Reduce reduce && reduce.rounds();
    }
}
