package ropewalk.sisal.translate;

import static ropewalk.types.Type.Scalar.BOOLEAN;
import static ropewalk.types.Type.Scalar.INTEGER;
import static ropewalk.types.TypeEquivalence.equivalent;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.Token;
import ropewalk.if1.CompoundKind;
import ropewalk.if1.Opcode;
import ropewalk.sisal.draft.CompoundDraft;
import ropewalk.sisal.draft.GraphDraft;
import ropewalk.sisal.draft.Value;
import ropewalk.sisal.syntax.SisalParser.BranchContext;
import ropewalk.sisal.syntax.SisalParser.ExpressionContext;
import ropewalk.sisal.syntax.SisalParser.ExpressionsContext;
import ropewalk.sisal.syntax.SisalParser.IfContext;
import ropewalk.source.Prose;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Translates {@code if}, and checks that the arms of any choice agree. */
final class Choices {
    private Choices() {}

    static List<Value> conditional(IfContext conditional, Scope scope) {
        Checker checker = scope.checker();
        return checker.nested(
                checker.span(conditional), conditional.ELSEIF().size(), () -> selects(conditional, scope));
    }

    /** A Select and the graph that holds it. Each {@code elseif} is one more, in the else arm of the one before. */
    private record Link(GraphDraft holder, CompoundDraft select, Span span) {}

    private static List<Value> selects(IfContext conditional, Scope scope) {
        Checker checker = scope.checker();
        Deque<Link> links = new ArrayDeque<>();
        List<Supplier<List<Value>>> arms = new ArrayList<>();
        Scope rest = scope;
        for (BranchContext branch : conditional.branch()) {
            Token start = links.isEmpty()
                    ? conditional.getStart()
                    : conditional.ELSEIF(links.size() - 1).getSymbol();
            Span span = checker.span(start, conditional.getStop());
            CompoundDraft select = new CompoundDraft(CompoundKind.SELECT, span, selector(branch.expression(), rest));
            GraphDraft selector = select.addSubgraph();
            selector.addResult(selector.input(1, INTEGER, span));
            links.push(new Link(rest.graph(), select, span));
            rest = scope.inner(select.addSubgraph());
            Scope then = scope.inner(select.addSubgraph());
            arms.add(() -> arm(then, branch.expressions()));
        }
        Scope otherwise = rest;
        arms.add(() -> arm(otherwise, conditional.expressions()));
        List<Type> types = commonTypes(Checker.each(arms, Supplier::get), "if", checker);
        while (true) {
            Link link = links.pop();
            List<Value> results = link.holder().outputs(link.holder().add(link.select()), types, link.span());
            if (links.isEmpty()) {
                return results;
            }
            results.forEach(link.holder()::addResult);
        }
    }

    /** The test as 0 or 1. A faulty test does not stop the arms from being checked. */
    private static Value selector(ExpressionContext test, Scope scope) {
        Span span = scope.checker().span(test);
        return Checker.attempt(() -> scope.value(test, BOOLEAN, "the test of an 'if'"))
                .map(holds -> scope.graph().node(Opcode.INT, INTEGER, span, holds))
                .orElseGet(() -> Constants.error(INTEGER, span));
    }

    /** Computes an arm's values as the results of its graph. */
    static List<Value> arm(Scope scope, ExpressionsContext expressions) {
        List<Value> values = scope.values(expressions);
        values.forEach(scope.graph()::addResult);
        return values;
    }

    static List<Type> commonTypes(List<List<Value>> arms, String word, Checker checker) {
        List<Type> types = Types.of(arms.get(0));
        for (List<Value> arm : arms) {
            if (arm.size() != types.size()) {
                throw checker.refuse(
                        arm.get(0).span(),
                        "the first arm of the '" + word + "' gives " + Prose.count(types.size(), "value")
                                + ", but this one gives " + arm.size());
            }
            for (int i = 0; i < types.size(); i++) {
                if (!equivalent(types.get(i), arm.get(i).type())) {
                    throw checker.refuse(
                            arm.get(i).span(),
                            "the first arm of the '" + word + "' gives " + checker.describe(types.get(i))
                                    + ", but this is "
                                    + checker.describe(arm.get(i).type()));
                }
            }
        }
        return types;
    }
}
