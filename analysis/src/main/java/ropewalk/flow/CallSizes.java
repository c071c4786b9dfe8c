package ropewalk.flow;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;

/** The integer constants that a file passes to one of its procedures. */
public final class CallSizes {
    private CallSizes() {}

    /** By the parameter's name; of several calls, the largest. */
    public static Map<String, Long> of(Kernel kernel) {
        Unit unit = kernel.unit();
        List<Variable> parameters = kernel.procedure().parameters();
        Map<String, Long> sizes = new HashMap<>();
        for (Procedure caller : unit.procedures()) {
            Ssa ssa = new Ssa(unit, new FlowGraph(caller));
            for (FlowGraph.Node node : ssa.flow().reachable()) {
                node.statement().stream()
                        .flatMap(Steps::calls)
                        .filter(call ->
                                call.procedure().equals(kernel.procedure().name()))
                        .forEach(call -> IntStream.range(
                                        0,
                                        Math.min(
                                                parameters.size(),
                                                call.arguments().size()))
                                .forEach(k -> valueOf(call.arguments().get(k), node, ssa, unit)
                                        .ifPresent(value ->
                                                sizes.merge(parameters.get(k).name(), value, Math::max))));
            }
        }
        return sizes;
    }

    private static OptionalLong valueOf(Expr argument, FlowGraph.Node at, Ssa ssa, Unit unit) {
        if (!(argument instanceof Variable variable)) {
            return Exprs.valueOf(argument);
        } else if (unit.declarationOf(variable).scope() == Declaration.Scope.MACRO) {
            return valueOf(unit.declarationOf(variable).initial().get(0), at, ssa, unit);
        }
        // It is only a hint, so a call that merely mentions the variable is taken not to change it.
        Ssa.Version version = ssa.before(at, variable);
        if (version.merged() || version.node().step() == null) {
            return OptionalLong.empty();
        }
        return valueOf(
                version.node().step() instanceof Step.Assign assign
                                && assign.target().equals(variable)
                        ? assign.value()
                        : variable,
                version.node(),
                ssa,
                unit);
    }
}
