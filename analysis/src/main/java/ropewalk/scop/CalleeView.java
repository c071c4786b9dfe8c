package ropewalk.scop;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;

/** Restates what a callee does to its array parameters in the caller's terms, so that a row is not the whole array. */
final class CalleeView {
    private final Unit unit;
    private final Symbols symbols;
    private final Procedure callee;
    private final Map<Variable, Expr> values = new HashMap<>();

    CalleeView(Step.Call call, Surroundings around, Symbols symbols) {
        unit = around.unit();
        this.symbols = symbols;
        callee = unit.procedure(call.procedure()).orElseThrow();
        Set<Variable> written = around.uses().writes(callee.body());
        Stream.of(callee.parameters(), written, around.uses().reads(callee.body()))
                .flatMap(Collection::stream)
                .filter(variable -> !EnumSet.of(Declaration.Scope.GLOBAL, Declaration.Scope.MACRO)
                        .contains(unit.declarationOf(variable).scope()))
                .forEach(symbols::exclude);
        for (int place = 0; place < callee.parameters().size(); place++) {
            Variable parameter = callee.parameters().get(place);
            Expr argument = call.arguments().get(place);
            if (Exprs.isIntegral(parameter.type())
                    && parameter.type().equals(argument.type())
                    && Exprs.isHarmless(argument)
                    && !written.contains(parameter)
                    && !unit.declarationOf(parameter).storage().narrows()) {
                values.put(parameter, argument);
            }
        }
    }

    /** With the caller's integers in place of the parameters that only stand for them. */
    List<Step> body() {
        return Steps.withExpressions(callee.body(), held -> Trees.substitute(held, values));
    }

    /**
     * A touch of {@link #body} as one of the argument. The parameter's dimensions must be the argument's fastest, and
     * alike but for the slowest of them, in which the touch gains the limit that it stays within the extent.
     */
    Optional<Touch> translated(Touch inner, Touch whole) {
        Declaration parameter = unit.declarationOf(inner.array());
        Declaration array = unit.declarationOf(whole.array());
        List<Declaration.Dimension> own = parameter.slowestFirst(parameter.dimensions());
        List<Declaration.Dimension> callers = array.slowestFirst(array.dimensions());
        int skipped = callers.size() - own.size();
        boolean pointers = array.order() == Declaration.Order.ROW_POINTERS;
        if (skipped < 0
                || inner.subscripts().isEmpty()
                || parameter.storage() != array.storage()
                || (own.size() > 1 && parameter.order() != array.order())
                || !callers.stream().allMatch(dimension -> symbols.isFixed(dimension.low()))) {
            return Optional.empty();
        }
        List<Expr> element = whole.cell() instanceof Variable
                ? new ArrayList<>(
                        callers.stream().map(Declaration.Dimension::low).toList())
                : array.slowestFirst(Cells.subscriptsOf(whole.cell()));
        List<Expr> subscripts = parameter.slowestFirst(inner.subscripts());
        for (int place = 0; place < own.size(); place++) {
            Declaration.Dimension outer = callers.get(skipped + place);
            Expr start = element.get(skipped + place);
            if (place > 0 && !(Exprs.same(start, outer.low()) && (pointers || isAlike(own.get(place), outer)))) {
                return Optional.empty();
            }
            Expr offset = Exprs.subtract(
                    subscripts.get(place), Trees.substitute(own.get(place).low(), values));
            element.set(skipped + place, Exprs.add(start, offset));
        }
        Expr limit = Trees.substitute(Objects.requireNonNullElse(inner.limit(), Exprs.TRUE), values);
        if (skipped > 0 && !pointers) {
            Declaration.Dimension row = callers.get(skipped);
            Expr extent = row.extent();
            // To pass the first element is the usual way to pass all of them.
            if (extent == null
                    || !symbols.isFixed(extent)
                    || element.subList(0, skipped).stream().allMatch(symbols::isInvariant)) {
                return Optional.empty();
            }
            Expr offset = Exprs.subtract(element.get(skipped), row.low());
            limit = Exprs.and(
                    limit, Exprs.and(Exprs.lessEqual(Expr.Constant.of(0), offset), Exprs.less(offset, extent)));
        }
        return Optional.of(new Touch(
                whole.cell(),
                array.slowestFirst(element),
                inner.writes(),
                inner.formulas(),
                whole.context().and(inner.context()),
                false,
                limit,
                whole.span()));
    }

    private boolean isAlike(Declaration.Dimension own, Declaration.Dimension callers) {
        Expr extent = own.extent();
        Expr other = callers.extent();
        return extent != null
                && other != null
                && symbols.isFixed(other)
                && Exprs.same(Trees.substitute(extent, values), other);
    }
}
