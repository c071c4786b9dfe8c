package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * A chain that reads before its inner loop the elements that move only with the outer index, such as x[i] in a sum
 * over j. The inner loop might never have read them, so this stands for the original only under the guard.
 */
record ReadsAhead(Chain chain, Expr guard) {
    static Optional<ReadsAhead> of(Chain original) {
        InnerLoop outer = original.outer();
        Map<Expr, Statement.Let> reads = new LinkedHashMap<>();
        Set<Expr> guards = new LinkedHashSet<>(List.of(outer.isLong()));
        UnaryOperator<Expr> ahead = part -> {
            if (!(part instanceof Expr.Apply read)
                    || !Exprs.is(read, Primitive.ELEMENT)
                    || !(read.type() instanceof Type.Scalar)) {
                return part;
            }
            Expr row = Exprs.withoutSpans(Exprs.peeked(read.operand(0)));
            Optional<Expr> offset = outer.offset(read.operand(1));
            if (offset.isEmpty() || !outer.isSteady(row) || outer.isStored(row)) {
                return part;
            }
            guards.add(Exprs.withoutSpans(Expr.Apply.of(
                    Primitive.COVERS, Type.Scalar.BOOLEAN, row, outer.low(), outer.high(), offset.get())));
            String name = row instanceof Variable array ? array.name() + "Own" : "own";
            return reads.computeIfAbsent(
                            Exprs.withoutSpans(read), any -> new Statement.Let(new Variable(name, read.type()), read))
                    .target();
        };
        List<Statement> inner =
                Rewrite.allExpressions(List.of(original.inner()), held -> Rewrite.bottomUp(held, ahead));
        List<Statement> body = new ArrayList<>(reads.values());
        Stream.of(original.prefix(), inner, original.suffix()).forEach(body::addAll);
        return Chain.of(new Statement.For(outer.index(), outer.low(), outer.high(), 1, body))
                .map(chain -> new ReadsAhead(chain, guards.stream().reduce(Exprs.TRUE, Exprs::and)));
    }
}
