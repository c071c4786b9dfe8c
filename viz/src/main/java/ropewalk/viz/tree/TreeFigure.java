package ropewalk.viz.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import ropewalk.cost.NestCost;
import ropewalk.decompose.Need;
import ropewalk.decompose.Solution;
import ropewalk.decompose.TreeNode;
import ropewalk.linear.Matrix;
import ropewalk.spread.Cost;
import ropewalk.spread.RegionNest;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Ink.Role;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.draw.Pen;
import ropewalk.viz.draw.Point;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Sketch;

/** Draws a solution tree from left to right, with its leaves and dead ends in one column so that costs line up. */
public final class TreeFigure {
    private static final double CARD_WIDTH = 318;
    private static final double FORK_TEXT_WIDTH = 62;
    private static final double TWIG = 18;
    private static final double LOWEST_ROOT = 200;
    private static final double GAP = 5;

    private final Sketch sketch = new Sketch();
    private final Matrix chosen;
    private final Function<Matrix, Figure> cost;
    private final Map<String, Matrix> pinned;
    /** The left edge of the forks at each depth, and last that of the cards. */
    private final List<Double> columns = new ArrayList<>(List.of(TWIG));

    private double bottom;

    private TreeFigure(Matrix chosen, Function<Matrix, Figure> cost, Map<String, Matrix> pinned) {
        this.pinned = pinned;
        this.chosen = chosen;
        this.cost = cost;
    }

    /** A leaf that is absent from {@code costs} is still being counted, and one with an empty cost could not be. */
    public static Figure of(Bough root, Matrix chosen, Map<Matrix, Optional<NestCost>> costs) {
        return of(root, chosen, costs, Map.of());
    }

    /** The chosen leaf shows the D that the user has pinned for an array, by its name, in place of the solver's. */
    public static Figure of(
            Bough root, Matrix chosen, Map<Matrix, Optional<NestCost>> costs, Map<String, Matrix> pinned) {
        return new TreeFigure(chosen, c -> counted(c, costs), pinned).draw(root);
    }

    /** For a nest of a loop region, whose leaves have the estimated cost of the whole region. Those are slow to find. */
    public static Figure of(Bough root, RegionNest nest) {
        return new TreeFigure(nest.chosen(), c -> estimated(nest.costOf(c)), Map.of()).draw(root);
    }

    private Figure draw(Bough root) {
        root.all()
                .skip(1)
                .filter(bough -> bough.node() instanceof TreeNode.Branch)
                .collect(Collectors.toMap(
                        bough -> bough.path().size(), bough -> fork(bough).width(), Math::max, TreeMap::new))
                .values()
                .forEach(width -> columns.add(columns.get(columns.size() - 1) + width + TWIG));
        double y = branchOut(root, 0);
        sketch.disc(new Point(0, y), 4, Pen.fill(Role.ACCENT));
        return sketch.figure();
    }

    /** Places the children of a branch that ends at x, and returns the height at which their twigs meet. */
    private double branchOut(Bough branch, double x) {
        List<Point> tips = branch.children().stream().map(this::place).toList();
        double y = (tips.get(0).y() + tips.get(tips.size() - 1).y()) / 2;
        if (branch.path().isEmpty()) {
            // The root of a tall tree stays in sight.
            y = Math.min(y, LOWEST_ROOT);
        }
        double spine = columns.get(branch.path().size()) - TWIG / 2;
        for (boolean taken : List.of(false, true)) {
            for (int index = 0; index < tips.size(); index++) {
                Point tip = tips.get(index);
                if (branch.children().get(index).leaves().contains(chosen) == taken) {
                    sketch.line(
                            List.of(new Point(x, y), new Point(spine, y), new Point(spine, tip.y()), tip),
                            taken ? Pen.line(Role.ACCENT, 2) : Pen.line(Role.MUTED.blend(Role.PAPER, 0.35), 1));
                }
            }
        }
        return y;
    }

    /** Returns the middle of the node's left edge. */
    private Point place(Bough bough) {
        boolean forks = bough.node() instanceof TreeNode.Branch;
        Figure figure = forks ? fork(bough) : card(bough.node());
        double x = columns.get(forks ? bough.path().size() - 1 : columns.size() - 1);
        double top = bottom;
        double y = bough.children().isEmpty() ? top + figure.height() / 2 : branchOut(bough, x + figure.width());
        sketch.place(x, y - figure.height() / 2, figure);
        bottom = Math.max(bottom, y + figure.height() / 2 + GAP) + (bough.path().size() == 1 ? GAP : 0);
        return new Point(x, y);
    }

    private static Figure fork(Bough bough) {
        boolean folded = bough.children().isEmpty();
        // Each row of a matrix gets a line of its own.
        Figure label = Figures.column(
                0,
                Anchor.END,
                Arrays.stream(bough.node().label().split("(?<=;) ", -1))
                        .map(part -> Figures.paragraph(part, Lettering.BODY.sized(11.5), FORK_TEXT_WIDTH))
                        .toList());
        Figure content =
                Figures.row(4, label, folded ? Figures.text("+", Lettering.HEADING.in(Role.ACCENT)) : Figure.EMPTY);
        return Figures.standingFor(
                new Bough.Fork(bough.path()),
                folded ? "Click to unfold" : "Click to fold",
                Figures.card(content, 4, Pen.fill(Role.PANEL).outlined(Role.RULE, 1)));
    }

    private Figure card(TreeNode node) {
        if (node instanceof TreeNode.DeadEnd end) {
            Figure text = Figures.paragraph(
                    "✗ " + end.label() + ": " + shortened(end.reason()),
                    Lettering.NOTE.sized(11).in(Role.BAD.blend(Role.MUTED, 0.35)),
                    CARD_WIDTH - 4);
            return wide(text, Pen.line(Role.BAD.blend(Role.PAPER, 0.55), 1).inDashes());
        }
        Solution solution = ((TreeNode.Leaf) node).solution();
        boolean taken = solution.matrix().equals(chosen);
        List<Figure> heading = new ArrayList<>();
        heading.add(Figures.text(
                solution.isSequential() ? "Sequential" : "C = " + solution.matrix(),
                Lettering.HEADING.in(taken ? Role.ACCENT : Role.TEXT)));
        Map<String, Matrix> own = taken ? pinned : Map.of();
        Map<String, Matrix> layouts = new LinkedHashMap<>(solution.layouts());
        layouts.putAll(own);
        layouts.forEach((array, d) -> heading.add(
                own.containsKey(array)
                        ? Figures.text(
                                "D(" + array + ") = " + d + " pinned",
                                Lettering.HEADING.sized(11.5).in(Role.ACCENT))
                        : Figures.text("D(" + array + ") = " + d, Lettering.BODY.sized(11.5))));
        // The solver's needs are those of its own layouts.
        solution.needs().stream()
                .filter(need -> need == Need.REDUCE || layouts.equals(solution.layouts()))
                .forEach(need -> heading.add(Figures.card(
                        Figures.text(need.toString(), Lettering.NOTE.sized(10.5).in(Role.CAUTION)),
                        1.5,
                        Pen.fill(Role.CAUTION.tint()))));
        Figure content = Figures.column(
                2, Anchor.START, Figures.flow(9, CARD_WIDTH, Anchor.START, heading), cost.apply(solution.matrix()));
        Pen pen = taken
                ? Pen.fill(Role.ACCENT.tint()).outlined(Role.ACCENT, 1.5)
                : Pen.fill(Role.PAPER).outlined(Role.MUTED.blend(Role.PAPER, 0.4), 1);
        return Figures.standingFor(
                new Bough.Choice(solution.matrix()),
                taken ? "" : "Click to choose this decomposition",
                wide(content, pen));
    }

    /** A reason has a line for each reference that fails, and one shows the kind. */
    private static String shortened(String reason) {
        List<String> lines = reason.lines().toList();
        return lines.size() <= 2
                ? reason
                : lines.get(0) + "\nNor has it for " + (lines.size() - 1) + " more references.";
    }

    private static Figure estimated(Cost cost) {
        String traffic = cost.messages() == 0
                ? "no messages"
                : Quantities.bytes(Math.round(cost.bytes())) + " in "
                        + Quantities.count(Math.round(cost.messages()), "message");
        return Figures.text("about " + Quantities.seconds(cost.seconds()) + ", with " + traffic, Lettering.NOTE);
    }

    private static Figure counted(Matrix c, Map<Matrix, Optional<NestCost>> costs) {
        Optional<NestCost> known = costs.getOrDefault(c, Optional.empty());
        if (known.isEmpty()) {
            return Figures.text(costs.containsKey(c) ? "too hard to count" : "counting…", Lettering.NOTE);
        }
        NestCost cost = known.get();
        List<String> parts = List.of(
                (cost.exact() ? "" : "≈") + Quantities.bytes(cost.traffic().bytes()),
                Quantities.count(cost.traffic().messages(), "msg"),
                "imbalance " + Quantities.ratio(cost.imbalance()),
                Quantities.bytes(cost.memoryBytes()) + "/rank");
        Sketch line = new Sketch();
        List<Double> stops = List.of(0.0, 58.0, 124.0, 232.0);
        double x = 0;
        for (int index = 0; index < parts.size(); index++) {
            x = Math.max(x, stops.get(index));
            line.text(x, 0, parts.get(index), Anchor.START, Lettering.NOTE);
            x += Lettering.NOTE.width(parts.get(index)) + 6;
        }
        return line.figure();
    }

    private static Figure wide(Figure content, Pen pen) {
        Sketch sketch = new Sketch();
        sketch.place(0, 0, content);
        sketch.reserve(0, 0, CARD_WIDTH, 0);
        return Figures.card(sketch.figure(), 5, pen);
    }
}
