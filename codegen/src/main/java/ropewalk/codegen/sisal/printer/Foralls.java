package ropewalk.codegen.sisal.printer;

import java.util.List;
import java.util.Locale;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Statement.Forall;

/** Prints a forall, with {@code cross} for each level that only hands on the results of the next. */
final class Foralls {
    private Foralls() {}

    static void define(Forall loop, Block block) {
        loop.results().forEach(result -> block.types().check(result.target().type(), loop.span()));
        String text = block.names().within(() -> text(loop, loop.results(), "for ", block.inner()));
        block.define(loop.results().stream().map(LoopResult::target).toList(), text);
        for (LoopResult result : loop.results()) {
            if (result instanceof LoopResult.Gather gather && !startsWith(loop, result)) {
                String arguments = block.expressions().of(List.of(gather.target(), gather.lowerBound()));
                block.define(List.of(gather.target()), "array_setl(" + arguments + ")");
            }
        }
    }

    private static String text(Forall loop, List<LoopResult> results, String start, Block body) {
        String range = body.expressions().of(List.of(loop.low(), loop.high()));
        String header = start + body.name(loop.index()) + " in " + range;
        if (loop.body().size() == 1 && loop.body().get(0) instanceof Forall inner) {
            List<LoopResult> continued = results.stream()
                    .flatMap(outer -> inner.results().stream().filter(next -> continues(outer, next, inner)))
                    .toList();
            if (continued.size() == results.size()) {
                boolean full = header.length() - header.lastIndexOf('\n') > Text.WIDTH / 2 + 10;
                return text(inner, continued, header + (full ? "\n" : " ") + "cross ", body);
            }
        }
        body.add(loop.body());
        String definitions = body.text();
        return header + (definitions.isEmpty() ? "" : "\n" + Text.indented(definitions)) + "\n"
                + returns(results.stream()
                        .map(result -> clause(result, body.expressions()))
                        .toList());
    }

    /** The end of any loop. */
    static String returns(List<String> clauses) {
        return "returns " + String.join("\n        ", clauses) + "\nend for";
    }

    private static boolean continues(LoopResult outer, LoopResult inner, Forall innerLoop) {
        return outer.value().equals(inner.target())
                && outer.mask() == null
                && keywords(outer).equals(keywords(inner))
                && startsWith(innerLoop, inner);
    }

    private static boolean startsWith(Forall loop, LoopResult result) {
        return !(result instanceof LoopResult.Gather gather) || Exprs.same(gather.lowerBound(), loop.low());
    }

    private static String clause(LoopResult result, Expressions expressions) {
        Expr mask = result.mask();
        return Text.after(
                keywords(result),
                expressions.of(result.value()) + (mask == null ? "" : " when " + expressions.of(mask)));
    }

    private static String keywords(LoopResult result) {
        if (result instanceof LoopResult.Reduce reduce) {
            String order = reduce.order() == LoopResult.Order.ANY ? "" : reduce.order() + " ";
            return ("value of " + order + reduce.reduction()).toLowerCase(Locale.ROOT);
        }
        return result instanceof LoopResult.Gather ? "array of" : "value of";
    }
}
