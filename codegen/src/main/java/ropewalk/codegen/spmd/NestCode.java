package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import ropewalk.ir.Expr;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Layout;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Shape;
import ropewalk.plan.Plan;

/** The routine of a distributed nest: it makes room for the results, runs the rank's iterations, and combines reductions. */
final class NestCode {
    private final Plan plan;
    private final Nest nest;
    private final Decomposition decomposition;
    private final Forms forms;
    private final Variable template = new Variable("template", Support.TEMPLATE);

    private NestCode(Plan plan, Nest nest, Forms forms) {
        this.plan = plan;
        this.nest = nest;
        this.decomposition = plan.decompositionOf(nest).orElseThrow();
        this.forms = forms;
    }

    /** Adds the routine, and returns a call that introduces {@code results}, one for each output of the spread nest. */
    static Statement call(Plan plan, Nest nest, List<Variable> results, Forms forms, Routines routines) {
        NestCode code = new NestCode(plan, nest, forms);
        List<Variable> made = results.stream()
                .map(result -> new Variable(result.name(), result.type()))
                .toList();
        return routines.extract(nest, "", code.body(made), made, List.of(heading(nest, code.decomposition)), results);
    }

    static String heading(Nest nest, Decomposition decomposition) {
        String offset =
                decomposition.offset().stream().allMatch(entry -> entry == 0) ? "" : " + " + decomposition.offset();
        return nest.id() + ", line " + nest.span().line() + ".  C = " + decomposition.matrix() + offset + ", "
                + decomposition.template().mapping() + ".";
    }

    private List<Statement> body(List<Variable> results) {
        List<Output> outputs = nest.replay().spread().outputs();
        List<Statement> before = new ArrayList<>();
        List<Statement> after = new ArrayList<>();
        List<Variable> targets = new ArrayList<>();
        before.add(new Statement.Let(
                template, forms.template(decomposition.template(), decomposition.reachOf(nest), plan.machine())));
        for (int k = 0; k < outputs.size(); k++) {
            Variable result = results.get(k);
            if (nest.accumulates()) {
                Layout home = plan.layoutOf(outputs.get(k).target()).orElseThrow();
                before.addAll(new Boxes(nest, forms).hollow(result, Shape.rankOf(result.type())));
                before.add(Support.layOut(result, forms.layout(home, plan.machine())));
                targets.add(result);
            } else if (outputs.get(k).term() instanceof LoopResult.Reduce reduce) {
                Variable part = OwnIterations.accumulator(result.name() + "_part", reduce, before);
                Expr name = Support.name(reduce.reduction());
                after.add(new Statement.Let(result, Support.call(Support.RANK, "combine", result.type(), name, part)));
                targets.add(part);
            } else {
                prepare(
                        result,
                        Objects.requireNonNull(nest.results().get(outputs.get(k).target())),
                        before,
                        after);
                targets.add(result);
            }
        }
        if (!plan.combinedBy(nest).isEmpty()) {
            int number = plan.outline().nests().stream().map(Nest::id).toList().indexOf(nest.id());
            before.add(0, Support.perform(Support.RANK, "countRun", Expr.Constant.of(number)));
        }
        before.addAll(new OwnIterations(nest, decomposition, forms).statements(template, targets));
        before.addAll(after);
        return before;
    }

    private void prepare(Variable array, Shape shape, List<Statement> before, List<Statement> after) {
        boolean boundsKnown = shape.rank() == nest.depth();
        before.addAll(new Boxes(nest, forms).hollow(array, boundsKnown ? nest.depth() : decomposition.levels()));
        Layout layout = decomposition.layoutOfResult(nest, shape, false);
        before.add(Support.layOut(array, forms.layout(layout, template)));
        if (!boundsKnown) {
            after.add(Support.perform(Support.RANK, "shareBounds", array, Expr.Constant.of(decomposition.levels())));
        }
    }
}
