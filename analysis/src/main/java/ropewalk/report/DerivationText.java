package ropewalk.report;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import ropewalk.align.Alignment;
import ropewalk.decompose.Solution;
import ropewalk.decompose.SolutionTree;
import ropewalk.decompose.TreeNode;
import ropewalk.linear.Elimination;
import ropewalk.linear.Matrix;
import ropewalk.nest.LoopSpace;
import ropewalk.nest.Reference;
import ropewalk.source.Prose;

/**
 * The alignment of a nest's references and its solution tree, as text.
 *
 * @param lines takes each line with its depth
 */
record DerivationText(LoopSpace nest, BiConsumer<Integer, String> lines) {
    /** Branches below this depth, which only deep nests have, are named and not opened. */
    private static final int DEEPEST_OPENED = 4;

    void write(Matrix chosen, Function<Matrix, String> cost) {
        Set<String> shown = new HashSet<>();
        nest.references().stream()
                .filter(reference -> shown.add(reference.text()))
                .forEach(this::reference);
        line(0, "");
        line(1, "Solutions (* is chosen)");
        SolutionTree.of(nest).children().forEach(node -> tree(node, 2, chosen, cost));
    }

    private void reference(Reference reference) {
        Alignment alignment = Alignment.of(nest, reference);
        line(0, "");
        if (alignment instanceof Alignment.NotAffine) {
            line(1, reference.text());
        } else {
            line(
                    1,
                    reference.text() + ": F = " + nest.accessMatrix(reference) + ", f = "
                            + Prose.tuple(nest.accessOffset(reference)));
            Elimination elimination = alignment instanceof Alignment.Aligned aligned
                    ? aligned.elimination()
                    : ((Alignment.Inconsistent) alignment).elimination();
            line(2, String.format(Locale.ROOT, "%-20s%s", "[Fᵀ | Lᵀ]", elimination.text(elimination.start())));
            elimination
                    .steps()
                    .forEach(step -> line(
                            2,
                            String.format(
                                    Locale.ROOT,
                                    "%-20s%s",
                                    step.operation().notation(),
                                    elimination.text(step.after()))));
        }
        line(2, alignment.conclusion());
    }

    private void tree(TreeNode node, int depth, Matrix chosen, Function<Matrix, String> cost) {
        if (node instanceof TreeNode.Branch branch) {
            line(depth, branch.label() + (depth > DEEPEST_OPENED ? " …" : ""));
            if (depth <= DEEPEST_OPENED) {
                branch.children().forEach(child -> tree(child, depth + 1, chosen, cost));
            }
        } else if (node instanceof TreeNode.DeadEnd dead) {
            line(depth, "✗ " + dead.label() + ": " + dead.reason().replace("\n", "\n" + "  ".repeat(depth + 2)));
        } else if (node instanceof TreeNode.Leaf leaf) {
            Solution solution = leaf.solution();
            String layouts = solution.layouts().entrySet().stream()
                    .map(layout -> ", D(" + layout.getKey() + ") = " + layout.getValue())
                    .collect(Collectors.joining());
            String needs = solution.needs().stream().map(Object::toString).collect(Collectors.joining(", "));
            line(
                    depth,
                    (solution.matrix().equals(chosen) ? "* " : "")
                            + leaf.label()
                            + layouts
                            + (needs.isEmpty() ? "" : "; needs " + needs));
            line(depth + 2, cost.apply(solution.matrix()));
        }
    }

    private void line(int depth, String text) {
        lines.accept(depth, text);
    }
}
