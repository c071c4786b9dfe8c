package ropewalk.codegen.sisal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.codegen.spmd.Forms;
import ropewalk.if1.MessageGlobal;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Statement.Forall;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Layout;
import ropewalk.nest.Extent;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Spine;
import ropewalk.sets.Affine;
import ropewalk.sets.Bound;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * The function of a distributed nest. It runs the rank's own iterations, combines reductions with the other ranks, and
 * gives each array its full bounds, with blanks for the elements of other ranks.
 */
final class NestFunction {
    /** In the order in which {@code sm_reduce} numbers them, from 1. */
    private static final List<LoopResult.Reduction> OPERATIONS = List.of(
            LoopResult.Reduction.SUM,
            LoopResult.Reduction.PRODUCT,
            LoopResult.Reduction.LEAST,
            LoopResult.Reduction.GREATEST);

    /** The entry labels its own transfers from 1. */
    private static final int BOUNDS_LABEL = 0;

    private final Context context;
    private final Nest nest;
    private final Decomposition decomposition;
    private final Spine spine;
    private final Forms forms;
    private final Affine processor;
    private final Variable first = Context.integer("first");
    private final Variable last = Context.integer("last");

    /** The innermost loop that C mentions, whose bounds keep a rank to its block. */
    private final int cutLevel;

    private NestFunction(Context context, Nest nest) {
        this.context = context;
        this.nest = nest;
        this.decomposition = context.plan().decompositionOf(nest).orElseThrow();
        this.spine = nest.replay().spread();
        this.processor = decomposition.runnerOf(nest).get(0).numerator();
        this.cutLevel = decomposition.levels() - 1;
        Map<String, Expr> indices = new HashMap<>(Map.of("first#", first, "last#", last));
        for (int level = 0; level < nest.depth(); level++) {
            indices.put(nest.iterators().get(level), spine.levels().get(level).index());
        }
        this.forms = context.forms().with(indices);
    }

    /** Adds the function, and gives the statements that call it and introduce the outputs of the spread nest. */
    static List<Statement> call(Context context, Nest nest) {
        return new NestFunction(context, nest).call();
    }

    private List<Statement> call() {
        List<Variable> targets = spine.outputs().stream().map(Output::target).toList();
        List<Variable> made = targets.stream()
                .map(target -> new Variable(target.name(), target.type()))
                .toList();
        List<Statement> body = body(made);
        boolean passesMessages = Trees.assigned(body).contains(context.dep());
        Set<Variable> read = new LinkedHashSet<>(Trees.free(body));
        read.removeAll(Set.of(context.rank(), context.size(), context.dep()));
        List<Variable> arguments = new ArrayList<>(read);
        arguments.addAll(List.of(context.rank(), context.size()));
        Map<Variable, Variable> parameters = new LinkedHashMap<>();
        arguments.forEach(outer -> parameters.put(outer, new Variable(nest.nameOf(outer), outer.type())));
        List<Expr> results = new ArrayList<>(made);
        if (passesMessages) {
            parameters.put(context.dep(), context.dep());
            results.add(0, context.dep());
        }
        String name = context.file().functionName(nest.id());
        context.file()
                .add(new Routine(
                        name,
                        List.copyOf(parameters.values()),
                        Rewrite.rename(body, parameters),
                        results,
                        List.of(comment()),
                        nest.span()));
        return passesMessages
                ? context.inTurn(targets, name, arguments)
                : List.of(new Statement.Call(targets, name, List.copyOf(arguments), nest.span()));
    }

    private String comment() {
        return nest.id() + ", line " + nest.span().line() + ". C = " + decomposition.matrix()
                + ", block: a rank runs first <= " + processor + " <= last.";
    }

    private List<Statement> body(List<Variable> results) {
        List<Statement> body = new ArrayList<>();
        body.add(context.block(
                List.of(first, last),
                context.rank(),
                context.cut(decomposition.template()),
                Context.ends(decomposition.reachOf(nest), forms)));
        Forall own = own(0, List.of());
        body.add(own);
        for (int k = 0; k < results.size(); k++) {
            Variable part = own.results().get(k).target();
            if (spine.outputs().get(k).term() instanceof LoopResult.Reduce reduce) {
                combine(results.get(k), part, reduce.reduction(), body);
            } else {
                widen(results.get(k), part, body);
            }
        }
        return body;
    }

    /** What stands between the outer loops is moved inside the cut one: a rank has the data only for its own iterations. */
    private Forall own(int level, List<Statement> waiting) {
        Forall loop = spine.levels().get(level);
        Extent extent = nest.extents().get(level);
        List<Statement> body = new ArrayList<>(waiting);
        Expr low = forms.of(extent.low());
        Expr high = forms.of(extent.high());
        if (level < cutLevel) {
            body.addAll(spine.statementsAt(level));
            body = List.of(own(level + 1, body));
        } else {
            body.addAll(loop.body());
            String iterator = nest.iterators().get(level);
            long step = processor.coefficient(iterator);
            Affine rest = processor.minus(Affine.variable(iterator).times(step));
            Affine fromFirst = Affine.variable("first#").minus(rest).times(Long.signum(step));
            Affine fromLast = Affine.variable("last#").minus(rest).times(Long.signum(step));
            Expr from = forms.lower(List.of(new Bound(step > 0 ? fromFirst : fromLast, Math.abs(step))));
            Expr to = forms.upper(List.of(new Bound(step > 0 ? fromLast : fromFirst, Math.abs(step))));
            // The block lies within the reach of the nest, which for the outermost loop is its range.
            low = level == 0 ? from : Exprs.maximum(low, from);
            high = level == 0 ? to : Exprs.minimum(high, to);
        }
        Expr start = low;
        List<LoopResult> results = loop.results().stream()
                .map(result -> startingAt(result, level == 0, start))
                .toList();
        return new Forall(loop.index(), low, high, body, results, loop.span());
    }

    private static LoopResult startingAt(LoopResult result, boolean outermost, Expr low) {
        Variable whole = result.target();
        Variable target = outermost ? new Variable("my_" + whole.name(), whole.type()) : whole;
        return result instanceof LoopResult.Reduce reduce
                ? new LoopResult.Reduce(target, reduce.value(), reduce.mask(), reduce.reduction(), reduce.order())
                : new LoopResult.Gather(target, result.value(), null, low);
    }

    private void combine(Variable whole, Variable part, LoopResult.Reduction reduction, List<Statement> body) {
        String global =
                context.file().declare(new MessageGlobal(MessageGlobal.Action.REDUCE, (Type.Scalar) part.type()));
        int operation = OPERATIONS.indexOf(reduction) + 1;
        body.add(new Statement.Comment(
                "Every rank gets the " + reduction.name().toLowerCase(Locale.ROOT) + " (operation " + operation
                        + ") of all their parts.",
                Span.NONE));
        body.addAll(context.inTurn(List.of(whole), global, List.of(part, Expr.Constant.of(operation))));
    }

    private void widen(Variable whole, Variable part, List<Statement> body) {
        List<Widening.Dimension> dimensions = IntStream.range(0, nest.depth())
                .mapToObj(level -> new Widening.Dimension(
                        spine.levels().get(level).index(),
                        forms.of(nest.extents().get(level).low()),
                        forms.of(nest.extents().get(level).high())))
                .toList();
        Expr position = forms.of(processor);
        Expr isOwn = Exprs.and(Exprs.lessEqual(first, position), Exprs.lessEqual(position, last));
        body.addAll(new Widening(dimensions, cutLevel + 1, isOwn).of(whole, part, this::share));
    }

    private List<Statement> share(Variable bounds) {
        Layout layout = decomposition.layoutOfResult(nest, Crossing.boxOf(bounds), false);
        Crossing crossing = Crossing.sharing(bounds, layout, context.cut(layout.template()), nest.span());
        return TransferFunctions.call(context, crossing, bounds.name(), BOUNDS_LABEL);
    }
}
