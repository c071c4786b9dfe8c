package ropewalk.codegen.spread;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import ropewalk.codegen.spmd.Forms;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.sets.IntegerSet;
import ropewalk.spread.Axes;
import ropewalk.spread.Distribution;
import ropewalk.spread.Holder;
import ropewalk.spread.Processors;
import ropewalk.types.Type;

/** Code that deals out a region's templates, and goes through the blocks that a rank has of them. */
record Blocks(Distribution distribution) {
    List<Statement> deal(Forms forms) {
        List<Statement> out = new ArrayList<>();
        for (int number = 0; number < distribution.templates().size(); number++) {
            Processors template = distribution.templates().get(number);
            int dimensions = template.axes().size();
            int cycle = template.mapping() instanceof Mapping.BlockCyclic cyclic ? cyclic.size() : 0;
            int growth = template.mapping() instanceof Mapping.Block block ? block.growth() : 0;
            out.add(Calls.comment(
                    "Deal out the virtual processors of " + runnersOf(number) + ": " + template.mapping() + "."));
            Expr left = Calls.RANKS;
            for (int axis = 0; axis < dimensions; axis++) {
                Scans.Ends ends = Scans.ends(template.axes().get(axis), forms, "processor", out);
                Expr places = left;
                Expr stride = Calls.ONE;
                if (axis < dimensions - 1) {
                    places = let("places", places(template, axis, left), out);
                    stride = let("stride", Expr.Apply.of(Primitive.DIVIDE, Type.Scalar.INTEGER, left, places), out);
                }
                out.add(Calls.perform(
                        "deal",
                        numberOf(number, axis),
                        ends.low(),
                        ends.high(),
                        Calls.number(cycle),
                        Calls.number(growth),
                        places,
                        stride));
                left = stride;
            }
        }
        return out;
    }

    private String runnersOf(int template) {
        return String.join(
                ", ",
                distribution.phases().stream()
                        .filter(phase -> distribution.stepOf(phase).runners() instanceof Holder.Blocks blocks
                                && blocks.template() == template)
                        .flatMap(phase -> phase.placements().stream())
                        .map(placement -> placement.instruction().name())
                        .distinct()
                        .toList());
    }

    /** The user's grid holds if it has the run's number of ranks. */
    private static Expr places(Processors template, int axis, Expr left) {
        int dimensions = template.axes().size();
        Expr squarest = Calls.of("side", Type.Scalar.INTEGER, left, Calls.number(dimensions - axis));
        Grid grid = template.grid();
        return grid == null || grid.dimensions() != dimensions
                ? squarest
                : Exprs.choose(
                        Exprs.equal(Calls.wide(Calls.RANKS), Exprs.constant(Type.Scalar.LONG, grid.size())),
                        Calls.number(grid.extents().get(axis)),
                        squarest);
    }

    Expr numberOf(int template, int axis) {
        return Calls.number(axis
                + distribution.templates().stream()
                        .limit(template)
                        .mapToInt(earlier -> earlier.axes().size())
                        .sum());
    }

    /**
     * Runs a body once for each block that a rank has as a holder, with the block's ends among the forms.
     *
     * @param reach along each axis, the virtual processors that matter; only a cyclic mapping asks
     */
    List<Statement> each(
            Holder holder,
            Expr rank,
            Axes role,
            IntFunction<IntegerSet> reach,
            Forms forms,
            Function<Forms, List<Statement>> body) {
        if (holder instanceof Holder.Blocks blocks) {
            return new Visit(this, blocks, rank, role, reach, body).along(0, forms);
        }
        return holder.equals(Holder.Fixed.EVERYONE) || rank.equals(Calls.ZERO)
                ? body.apply(forms)
                : List.of(Calls.when(Exprs.equal(rank, Calls.ZERO), body.apply(forms)));
    }

    private record Visit(
            Blocks all,
            Holder.Blocks holder,
            Expr rank,
            Axes role,
            IntFunction<IntegerSet> reach,
            Function<Forms, List<Statement>> body) {
        List<Statement> along(int axis, Forms forms) {
            if (axis == holder.dimensions()) {
                return body.apply(forms);
            } else if (all.distribution.templates().get(holder.template()).mapping() instanceof Mapping.Block) {
                return inRound(axis, Calls.ZERO, forms);
            }
            List<Statement> out = new ArrayList<>();
            Scans.Ends ends = Scans.ends(reach.apply(axis), forms, role == Axes.SENDER ? "own" : "reader", out);
            Variable round = new Variable("round", Type.Scalar.LONG);
            out.add(new Statement.For(
                    round,
                    let("first_round", ask("round", axis, ends.low()), out),
                    let("last_round", ask("round", axis, ends.high()), out),
                    1,
                    inRound(axis, round, forms)));
            return out;
        }

        private List<Statement> inRound(int axis, Expr round, Forms forms) {
            List<Statement> out = new ArrayList<>();
            String whose = role == Axes.SENDER ? "" : "reader_";
            Expr first = let(whose + "first", ask("first", axis, rank, round), out);
            Expr last = let(whose + "last", ask("last", axis, rank, round), out);
            out.add(Calls.when(
                    Exprs.lessEqual(first, last),
                    along(axis + 1, forms.with(Map.of(role.first(axis), first, role.last(axis), last)))));
            return out;
        }

        private Expr ask(String method, int axis, Expr... more) {
            List<Expr> arguments = new ArrayList<>(List.of(all.numberOf(holder.template(), axis)));
            arguments.addAll(List.of(more));
            return Calls.of(method, Type.Scalar.LONG, arguments.toArray(Expr[]::new));
        }
    }

    static Variable let(String name, Expr value, List<Statement> out) {
        Variable variable = new Variable(name, value.type());
        out.add(new Statement.Let(variable, value));
        return variable;
    }
}
