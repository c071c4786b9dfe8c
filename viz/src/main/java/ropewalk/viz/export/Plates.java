package ropewalk.viz.export;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import ropewalk.align.Alignment;
import ropewalk.compile.Compilation;
import ropewalk.cost.NestCost;
import ropewalk.decompose.SolutionTree;
import ropewalk.decompose.TreeNode;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.nest.Reference;
import ropewalk.nest.Sizes;
import ropewalk.picture.ArrayPicture;
import ropewalk.picture.NestPicture;
import ropewalk.planner.Planner;
import ropewalk.sets.BudgetExceeded;
import ropewalk.viz.algebra.AlignmentFigure;
import ropewalk.viz.algebra.ReferencesFigure;
import ropewalk.viz.algebra.Typeset;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Figures;
import ropewalk.viz.draw.Lettering;
import ropewalk.viz.draw.Mark.Anchor;
import ropewalk.viz.space.Camera;
import ropewalk.viz.space.Space;
import ropewalk.viz.space.SpaceFigure;
import ropewalk.viz.space.Spaces;
import ropewalk.viz.traffic.MappingFigure;
import ropewalk.viz.traffic.TrafficFigure;
import ropewalk.viz.tree.Bough;
import ropewalk.viz.tree.TreeFigure;

/**
 * The views of one nest, each put together to stand alone on a page.
 *
 * @param sizes those of the pictures; the costs in the tree are at the compilation's
 */
public record Plates(Compilation compilation, Nest nest, Sizes sizes) {
    private static final double WIDTH = 720;
    private static final double SIDE = 290;

    /** A tree with no more solutions than this is unfolded throughout. */
    private static final int MOST_UNFOLDED = 16;

    public Figure references() {
        return nest.references().isEmpty()
                ? Figures.text(nest.id() + " reads no array", Lettering.BODY)
                : ReferencesFigure.of(nest, -1, WIDTH);
    }

    /** The problem, each row operation, and the outcome. */
    public List<Figure> alignmentSteps(Reference reference) {
        Alignment alignment = Alignment.of(nest, reference);
        return IntStream.range(0, AlignmentFigure.frames(alignment))
                .mapToObj(frame -> Trimmed.of(AlignmentFigure.of(nest, alignment, frame)))
                .toList();
    }

    public Figure alignment(Reference reference) {
        List<Figure> heading = new ArrayList<>(List.of(Figures.text(reference.text(), Lettering.CODE.sized(17))));
        if (reference.obstacle().isEmpty()) {
            heading.add(Typeset.named("F", nest.accessMatrix(reference), 15));
            heading.add(Typeset.named("f", Typeset.vector(nest.accessOffset(reference), 15), 15));
            heading.add(Typeset.named("L", nest.writeMatrix(), 15));
        }
        return Figures.column(
                26,
                Anchor.MIDDLE,
                Stream.concat(Stream.of(Figures.row(26, Anchor.MIDDLE, heading)), alignmentSteps(reference).stream())
                        .toList());
    }

    public Figure iterations() {
        return withLegend(List.of(Spaces.iterations(picture())));
    }

    /** The arrays that the nest reads, then those that it builds. */
    public List<ArrayPicture> arrays() {
        return picture().arrays();
    }

    public Figure data(List<ArrayPicture> arrays) {
        return arrays.isEmpty()
                ? Figures.text(nest.id() + " reads and builds no array", Lettering.BODY)
                : withLegend(arrays.stream().map(Spaces::array).toList());
    }

    public Figure tree() {
        Matrix chosen = compilation.plan().matrixOf(nest);
        TreeNode.Branch tree = SolutionTree.of(nest);
        Bough root = tree.solutions().skip(MOST_UNFOLDED).findAny().isEmpty()
                ? unfolded(List.of(), tree)
                : Bough.unfold(tree, chosen, Map.of());
        Map<Matrix, Optional<NestCost>> costs = new HashMap<>();
        root.leaves().forEach(leaf -> costs.put(leaf, cost(leaf)));
        return TreeFigure.of(root, chosen, costs);
    }

    public Figure mapping() {
        NestPicture picture = picture();
        return MappingFigure.of(picture.mapping(), picture.traffic(), NestCost.reductions(picture.plan(), nest));
    }

    public Figure traffic() {
        return Figures.column(
                8,
                Anchor.MIDDLE,
                Figures.text("Bytes sent for one run of " + nest.id(), Lettering.HEADING),
                TrafficFigure.of(picture().traffic(), 560));
    }

    private NestPicture picture() {
        return new NestPicture(compilation.plan(), nest, sizes);
    }

    private Figure withLegend(List<Space> spaces) {
        List<Space> shown = spaces.stream()
                .map(space -> space.axes().size() > 3 ? space.onto(List.of(0, 1, 2)) : space)
                .toList();
        Figure pictures = Figures.flow(
                36,
                WIDTH,
                Anchor.MIDDLE,
                shown.stream()
                        .map(space -> SpaceFigure.of(space, Camera.STANDARD, OptionalInt.empty(), SIDE))
                        .toList());
        return Figures.column(
                12,
                Anchor.MIDDLE,
                pictures,
                SpaceFigure.legend(compilation.settings().ranks(), shown, Math.max(SIDE, pictures.width())));
    }

    private static Bough unfolded(List<String> path, TreeNode node) {
        List<TreeNode> children = node instanceof TreeNode.Branch branch ? branch.children() : List.of();
        return new Bough(
                path,
                node,
                children.stream()
                        .map(child -> unfolded(
                                Stream.concat(path.stream(), Stream.of(child.label()))
                                        .toList(),
                                child))
                        .toList());
    }

    private Optional<NestCost> cost(Matrix c) {
        Planner planner = compilation.planner();
        try {
            return Optional.of(planner.costOf(planner.planWith(nest, c), nest));
        } catch (BudgetExceeded e) {
            return Optional.empty();
        }
    }
}
