package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.mapping.Decomposition;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Shape;
import ropewalk.nest.Site;
import ropewalk.plan.Pipeline;
import ropewalk.plan.Plan;
import ropewalk.plan.RowsRead;
import ropewalk.sets.Lists;
import ropewalk.types.Type;

/**
 * The code of a loop that is tiled through time. Where a nest stood, the loop only makes room for its results and hands
 * the pipeline its operands. One routine computes whichever rows the pipeline asks for, and is called before anything
 * looks at them.
 */
final class PipelineCode {
    private final Plan plan;
    private final Pipeline pipeline;
    private final Forms forms;
    private final Routines routines;
    private final Set<Variable> varying;
    private final Variable handle = new Variable("pipeline", Support.PIPELINE);
    private final Statement catchUp;

    PipelineCode(Plan plan, Pipeline pipeline, Forms forms, Routines routines) {
        this.plan = plan;
        this.pipeline = pipeline;
        this.forms = forms;
        this.routines = routines;
        this.varying = Trees.varyingIn(pipeline.loop());
        this.catchUp = rowsRoutine();
    }

    /** The loop, between the start of its pipeline and the end. */
    List<Statement> around(Statement loop) {
        List<Statement> all = new ArrayList<>(List.of(
                new Statement.Comment(
                        "The steps are put off, so that each row can go through several while it is in the cache.",
                        pipeline.loop().span()),
                new Statement.Let(
                        handle,
                        Support.call(
                                Support.RANK, "beginPipeline", Support.PIPELINE, Expr.Constant.of(pipeline.reach()))),
                loop));
        all.addAll(flush());
        all.add(Support.perform(handle, "end"));
        return all;
    }

    boolean isDeferred(Variable array) {
        return pipeline.deferred().contains(array);
    }

    /** Computes all that has been put off. */
    List<Statement> flush() {
        return List.of(Support.perform(handle, "needAll"), catchUp);
    }

    /** The rows of deferred arrays that a stage or a reading needs, if the site is one. */
    Optional<RowsRead> rowsReadAt(Site site) {
        return Stream.concat(
                        stageAt(site).map(Pipeline.Stage::rows).stream(),
                        pipeline.readings().stream()
                                .filter(reading -> reading.site().equals(site))
                                .map(Pipeline.Reading::rows))
                .findFirst();
    }

    Optional<Pipeline.Stage> stageAt(Site site) {
        return pipeline.stages().stream()
                .filter(stage -> stage.site().equals(site))
                .findFirst();
    }

    /** Computes the fixed rows that are read and those that the listed exchanges send, and then runs the exchanges. */
    List<Statement> prepare(RowsRead rows, List<Variable> exchanges) {
        List<Statement> all = new ArrayList<>();
        rows.fixed().forEach(row -> all.add(Support.perform(handle, "need", forms.of(row))));
        exchanges.forEach(exchange -> all.add(Support.perform(handle, "needFor", exchange)));
        all.add(catchUp);
        exchanges.forEach(exchange -> all.add(Support.perform(exchange, "run")));
        return all;
    }

    /** What stands for a nest in the loop. */
    Statement defer(Pipeline.Stage stage) {
        Nest nest = stage.site().nest();
        Decomposition decomposition = plan.decompositionOf(nest).orElseThrow();
        Variable template = new Variable("template", Support.TEMPLATE);
        Variable own = new Variable("rows", Type.Scalar.INTEGER);
        Boxes boxes = new Boxes(nest, forms);
        Expr number = Expr.Constant.of(pipeline.stages().indexOf(stage));
        List<Statement> body = new ArrayList<>(List.of(
                new Statement.Let(
                        template,
                        forms.template(decomposition.template(), decomposition.reachOf(nest), plan.machine())),
                new Statement.Let(own, Support.call(handle, "defer", Type.Scalar.INTEGER, number, template)),
                boxes.count("countIterations", 0, Expr.Constant.of(1), own)));
        operands(nest).forEach(operand -> body.add(keep(operand)));
        List<Variable> made = new ArrayList<>();
        for (Variable target : targets(nest)) {
            Variable array = new Variable(target.name(), target.type());
            Shape shape = Objects.requireNonNull(nest.results().get(target));
            List<Expr> layout = forms.layout(decomposition.layoutOfResult(nest, shape, false), template);
            body.addAll(boxes.hollow(array, nest.depth()));
            body.add(Support.layOut(array, layout));
            body.add(Support.perform(handle, "keepRows", array));
            made.add(array);
        }
        List<String> comment = List.of(
                NestCode.heading(nest, decomposition),
                "It makes room for its results, and leaves their rows for later.");
        return routines.extract(nest, "", body, made, comment, targets(nest));
    }

    private Statement keep(Variable operand) {
        if (operand.type() instanceof Type.ArrayOf) {
            return Support.perform(handle, isDeferred(operand) ? "keepRows" : "keepWhole", operand);
        }
        Expr number = operand.type() == Type.Scalar.BOOLEAN
                ? Exprs.choose(operand, Exprs.number(Type.Scalar.DOUBLE, 1), Exprs.number(Type.Scalar.DOUBLE, 0))
                : operand;
        return Support.perform(handle, "keepNumber", number);
    }

    /** An operand of the row's stage. A number comes from the pipeline's {@code method}. */
    private Expr kept(Type type, int which, String method) {
        if (type instanceof Type.ArrayOf) {
            return Support.call(handle, "array", type, Expr.Constant.of(which));
        }
        Expr number = Support.call(handle, method, Type.Scalar.DOUBLE, Expr.Constant.of(which));
        return type == Type.Scalar.BOOLEAN
                ? Expr.Apply.of(Primitive.LESS, type, Exprs.number(Type.Scalar.DOUBLE, 0), number)
                : Exprs.cast(number, type);
    }

    /** What a row of the nest reads that changes from one step to the next, the numbers first. */
    private List<Variable> operands(Nest nest) {
        Statement.Forall root = nest.spine().root();
        return Trees.free(root.body()).stream()
                .filter(read -> varying.contains(read) && !read.equals(root.index()))
                .sorted(Comparator.comparing(read -> read.type() instanceof Type.ArrayOf))
                .toList();
    }

    private static List<Variable> targets(Nest nest) {
        return nest.spine().outputs().stream().map(Output::target).toList();
    }

    private Statement rowsRoutine() {
        List<Statement> dispatch = List.of();
        for (int k = pipeline.stages().size() - 1; k >= 0; k--) {
            List<Statement> row = row(pipeline.stages().get(k).site().nest());
            Expr isThis = Exprs.equal(Support.call(handle, "nest", Type.Scalar.INTEGER), Expr.Constant.of(k));
            dispatch = dispatch.isEmpty() ? row : List.of(new Statement.If(isThis, row, dispatch));
        }
        Nest first = pipeline.stages().get(0).site().nest();
        Statement loop = new Statement.While(
                List.of(), Support.call(handle, "next", Type.Scalar.BOOLEAN), dispatch, first.span());
        List<String> comment = List.of("Computes the rows that are needed now, and those that they depend on.");
        return routines.extract(first, "_catch_up", List.of(loop), List.of(), comment, List.of());
    }

    private List<Statement> row(Nest nest) {
        Statement.Forall root = nest.spine().root();
        List<Statement> statements = new ArrayList<>();
        Map<Variable, Variable> names = new HashMap<>();
        Variable index = new Variable(root.index().name(), Type.Scalar.INTEGER);
        names.put(root.index(), index);
        statements.add(new Statement.Let(index, Support.call(handle, "row", Type.Scalar.INTEGER)));
        for (Variable operand : operandsAndTargets(nest)) {
            Variable copy = new Variable(SizeValues.identifier(nest.nameOf(operand)), operand.type());
            statements.add(new Statement.Let(copy, kept(operand.type(), names.size() - 1, "number")));
            names.put(operand, copy);
        }
        List<Statement> fresh = freshRow(nest);
        statements.addAll(operands(nest).stream()
                .filter(this::isDeferred)
                .flatMap(operand -> Overwriting.of(nest, operand).stream())
                .findFirst()
                .map(overwrite -> twiceOr(overwritingOr(fresh, nest, overwrite), nest, overwrite))
                .orElse(fresh));
        return Rewrite.rename(statements, names);
    }

    private List<Statement> freshRow(Nest nest) {
        Statement.Forall root = nest.spine().root();
        List<Variable> rows = new ArrayList<>();
        List<Variable> values = new ArrayList<>();
        for (LoopResult result : root.results()) {
            values.add((Variable) result.value());
            rows.add(new Variable("row", result.value().type()));
        }
        List<Statement> statements = new ArrayList<>();
        statements.add(
                routines.extract(nest, "_row", root.body(), values, List.of("A row of " + nest.id() + "."), rows));
        for (int k = 0; k < rows.size(); k++) {
            statements.add(Support.perform(Support.RANK, "place", targets(nest).get(k), rows.get(k), root.index()));
        }
        return statements;
    }

    private Statement overwritingOr(List<Statement> fresh, Nest nest, Overwrite overwrite) {
        List<String> comment = List.of("A row of " + nest.id() + ", in place of that of "
                + nest.nameOf(overwrite.operand()) + ", which nothing else will read.");
        List<Statement> body =
                overwrite.statements(targets(nest).get(0), nest.spine().root().index());
        return new Statement.If(
                taken("takeOver", nest, overwrite),
                List.of(routines.extract(nest, "_same_row", body, List.of(), comment, List.of())),
                fresh);
    }

    /** Where no row waits for a neighbour, one that is overwritten can take two steps in one loop. */
    private List<Statement> twiceOr(Statement once, Nest nest, Overwrite overwrite) {
        if (pipeline.stages().size() > 1
                || pipeline.reach() > 0
                || Trees.free(overwrite.possible()).stream().anyMatch(read -> read.type() instanceof Type.ArrayOf)) {
            return List.of(once);
        }
        List<Statement> numbers = new ArrayList<>();
        List<Statement> twice = new ArrayList<>();
        Map<Variable, Variable> next = new HashMap<>();
        for (Variable operand : operandsAndTargets(nest)) {
            Variable copy = new Variable("next_" + SizeValues.identifier(nest.nameOf(operand)), operand.type());
            (operand.type() instanceof Type.ArrayOf ? twice : numbers)
                    .add(new Statement.Let(copy, kept(operand.type(), next.size(), "nextNumber")));
            next.put(operand, copy);
        }
        Overwrite both = overwrite.twice(next);
        List<Statement> body = both.statements(
                Objects.requireNonNull(next.get(targets(nest).get(0))),
                nest.spine().root().index());
        List<String> comment = List.of("The same for two steps of " + nest.id() + " at once.");
        twice.add(routines.extract(nest, "_same_row_twice", body, List.of(), comment, List.of()));
        numbers.add(new Statement.If(taken("takeOverTwice", nest, both), twice, List.of(once)));
        return numbers;
    }

    private Expr taken(String method, Nest nest, Overwrite overwrite) {
        Expr which = Expr.Constant.of(operands(nest).indexOf(overwrite.operand()));
        return Exprs.choose(
                overwrite.possible(), Support.call(handle, method, Type.Scalar.BOOLEAN, which), Exprs.FALSE);
    }

    private List<Variable> operandsAndTargets(Nest nest) {
        return Lists.concat(operands(nest), targets(nest));
    }
}
