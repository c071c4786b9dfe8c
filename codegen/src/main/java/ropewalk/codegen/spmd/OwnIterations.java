package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.lower.Accumulator;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Reach;
import ropewalk.mapping.Share;
import ropewalk.nest.Nest;
import ropewalk.nest.Output;
import ropewalk.nest.Shape;
import ropewalk.nest.Spine;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.sets.Lists;
import ropewalk.sets.LoopGenerator;
import ropewalk.sets.LoopTree;
import ropewalk.types.Type;

/**
 * The loops over the iterations of a nest that fall to one rank. The levels that C constrains are generated from the set
 * of iterations with first ≤ C·i + γ ≤ last; those inside them stay as the user wrote them.
 */
final class OwnIterations {
    private final Nest nest;
    private final Spine spine;
    private final Decomposition decomposition;
    private final int levels;
    private final int dimensions;
    private final Map<String, Variable> names = new HashMap<>();
    private final Forms forms;

    OwnIterations(Nest nest, Decomposition decomposition, Forms sizes) {
        this.nest = nest;
        this.spine = nest.replay().spread();
        this.decomposition = decomposition;
        this.levels = decomposition.levels();
        this.dimensions = decomposition.matrix().rows();
        for (int level = 0; level < levels; level++) {
            names.put(nest.iterators().get(level), spine.levels().get(level).index());
        }
        for (int d = 0; d < dimensions; d++) {
            for (String end : List.of("first", "last")) {
                names.put(Share.bound(end, d), new Variable(dimensions == 1 ? end : end + d, Type.Scalar.INTEGER));
            }
        }
        this.forms = sizes.with(names);
    }

    /** Declares a variable that starts at the reduction's identity. */
    static Variable accumulator(String name, LoopResult.Reduce reduce, List<Statement> out) {
        Variable total = new Variable(name, reduce.target().type());
        out.addAll(Accumulator.reducing(total, reduce.reduction()).before());
        return total;
    }

    /** The loops. For each output, {@code targets} has the array to fill or the variable to accumulate in. */
    List<Statement> statements(Variable template, List<Variable> targets) {
        List<Statement> block = level(scan(), 0, targets);
        for (int d = dimensions - 1; d >= 0; d--) {
            block = inBlocks(template, d, block);
        }
        return block;
    }

    private LoopTree scan() {
        List<Constraint> own = new ArrayList<>(nest.bounds(levels));
        own.addAll(Share.between("first", "last", dimensions).holds(decomposition.runnerOf(nest), "round"));
        List<Constraint> context = new ArrayList<>();
        List<Reach> reach = decomposition.reachOf(nest);
        for (int d = 0; d < dimensions; d++) {
            context.add(Constraint.atLeast(
                    Affine.variable(Share.bound("first", d)),
                    reach.get(d).extent().low()));
            context.add(Constraint.atMost(
                    Affine.variable(Share.bound("last", d)),
                    reach.get(d).extent().high()));
        }
        return LoopGenerator.scan(IntegerSet.of(nest.iterators().subList(0, levels), List.of(), own), context);
    }

    private List<Statement> inBlocks(Variable template, int dimension, List<Statement> loops) {
        Expr d = Expr.Constant.of(dimension);
        Variable round = new Variable("round", Type.Scalar.INTEGER);
        boolean cyclic = decomposition.template().mapping() instanceof Mapping.BlockCyclic;
        List<Statement> block = new ArrayList<>();
        for (String end : List.of("first", "last")) {
            Variable bound = (Variable) forms.names().apply(Share.bound(end, dimension));
            block.add(new Statement.Let(
                    bound, Support.call(template, end, Type.Scalar.INTEGER, cyclic ? List.of(d, round) : List.of(d))));
        }
        block.addAll(loops);
        return cyclic
                ? List.of(new Statement.For(
                        round,
                        Support.call(template, "firstRound", Type.Scalar.INTEGER, d),
                        Support.call(template, "lastRound", Type.Scalar.INTEGER, d),
                        1,
                        block))
                : block;
    }

    private List<Statement> level(LoopTree tree, int level, List<Variable> targets) {
        if (tree instanceof LoopTree.Guard guard) {
            return List.of(
                    new Statement.If(forms.all(guard.conditions()), level(guard.body(), level, targets), List.of()));
        } else if (tree instanceof LoopTree.Loop loop) {
            return level + 1 < levels ? outerLevel(loop, level, targets) : lastLevel(loop, targets);
        }
        return List.of();
    }

    /** A cross product reduces each level by itself, so that one rank gives just what the interpreter does. */
    private List<Statement> outerLevel(LoopTree.Loop loop, int level, List<Variable> targets) {
        List<Statement> body = new ArrayList<>();
        List<Statement> totals = new ArrayList<>();
        List<Variable> inner = new ArrayList<>(targets);
        for (int k = 0; k < targets.size(); k++) {
            if (!nest.accumulates()
                    && spine.outputs().get(k).chain().get(level + 1) instanceof LoopResult.Reduce reduce) {
                inner.set(k, accumulator(targets.get(k).name(), reduce, body));
                totals.add(
                        Accumulator.reducing(targets.get(k), reduce.reduction()).step(inner.get(k), null));
            }
        }
        body.addAll(level(loop.body(), level + 1, inner));
        body.addAll(totals);
        return List.of(new Statement.For(index(level), forms.lower(loop.lower()), forms.upper(loop.upper()), 1, body));
    }

    private List<Statement> lastLevel(LoopTree.Loop loop, List<Variable> targets) {
        int level = levels - 1;
        List<Statement> bounds = new ArrayList<>();
        Expr low = named("from", forms.lower(loop.lower()), bounds);
        Expr high = named("to", forms.upper(loop.upper()), bounds);

        // The outer levels' own statements may read elements that only a rank with iterations under them has been sent.
        List<Statement> run = new ArrayList<>();
        IntStream.range(0, level).forEach(outer -> run.addAll(spine.statementsAt(outer)));
        boolean guarded = !run.isEmpty() || nest.accumulates();
        if (!nest.accumulates()) {
            run.add(new Boxes(nest, forms).count("countIterations", level, low, high));
        }
        List<Statement> body = new ArrayList<>(spine.levels().get(level).body());
        List<Statement> after = new ArrayList<>();
        for (int k = 0; k < targets.size(); k++) {
            Output output = spine.outputs().get(k);
            Variable target = nest.accumulates() ? partialTotal(output, targets.get(k), run, after) : targets.get(k);
            body.add(contribution(output, target, List.of(low, high), run));
        }
        run.add(new Statement.For(index(level), low, high, 1, body));
        run.addAll(after);
        bounds.addAll(guarded ? List.of(new Statement.If(Exprs.lessEqual(low, high), run, List.of())) : run);
        return bounds;
    }

    /** A variable for this rank's terms of one element of {@code totals}, which takes it in after the loop. */
    private Variable partialTotal(Output output, Variable totals, List<Statement> before, List<Statement> after) {
        LoopResult.Reduce reduce = (LoopResult.Reduce) output.term();
        Variable part = accumulator(totals.name() + "_part", reduce, before);
        List<Variable> element = IntStream.range(0, Shape.rankOf(totals.type()))
                .mapToObj(this::index)
                .toList();
        after.add(Support.perform(
                Support.RANK,
                "accumulate",
                Lists.concat(List.of(Support.name(reduce.reduction()), totals, part), element)));
        return part;
    }

    /** What an iteration of the last constrained level does with its value; {@code before} precedes that level's loop. */
    private Statement contribution(Output output, Variable target, List<Expr> range, List<Statement> before) {
        LoopResult clause = output.chain().get(levels - 1);
        List<Variable> indices =
                IntStream.range(0, levels).mapToObj(this::index).toList();
        if (clause instanceof LoopResult.Reduce reduce) {
            return Accumulator.reducing(target, reduce.reduction()).step(reduce.value(), reduce.mask());
        } else if (!(clause.value().type() instanceof Type.Scalar)) {
            return Support.perform(Support.RANK, "place", Lists.concat(List.of(target, clause.value()), indices));
        }
        Variable row = new Variable("row", clause.target().type());
        List<Expr> where = Lists.concat(List.of(target), indices.subList(0, levels - 1), range);
        before.add(new Statement.Let(row, Support.call(Support.RANK, "hold", row.type(), where)));
        return new Statement.Store(row, index(levels - 1), clause.value());
    }

    private Variable index(int level) {
        return spine.levels().get(level).index();
    }

    private static Expr named(String name, Expr value, List<Statement> out) {
        if (!(value instanceof Expr.Apply)) {
            return value;
        }
        Variable variable = new Variable(name, value.type());
        out.add(new Statement.Let(variable, value));
        return variable;
    }
}
