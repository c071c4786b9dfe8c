package ropewalk.viz.tree;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import ropewalk.decompose.Solution;
import ropewalk.decompose.TreeNode;
import ropewalk.linear.Matrix;
import ropewalk.viz.draw.Subject;

/**
 * A node of a solution tree with as much below it as is unfolded.
 *
 * @param path the labels from the root down, which name the node across edits
 * @param children empty for a leaf, a dead end or a folded branch
 */
public record Bough(List<String> path, TreeNode node, List<Bough> children) {
    /** A branch with no more solutions than this is unfolded from the start. */
    private static final int FEW = 4;
    /** How far a branch is searched for the chosen solution. Those of a deep nest have too many to list. */
    private static final int SEARCHED = 32;

    /** A branch, by its path. */
    public record Fork(List<String> path) implements Subject {}

    /** A leaf, by its C. */
    public record Choice(Matrix matrix) implements Subject {}

    /** Unfolds a tree as the user has said, and elsewhere where a branch is small or leads to the chosen C. */
    public static Bough unfold(TreeNode.Branch root, Matrix chosen, Map<List<String>, Boolean> unfolded) {
        return new Bough(List.of(), root, children(List.of(), root, chosen, unfolded));
    }

    /** Which branches are unfolded after a click. What is open stays open, so that the tree does not move under the pointer. */
    public Map<List<String>, Boolean> unfoldedAfter(Subject clicked, Map<List<String>, Boolean> before) {
        Map<List<String>, Boolean> after = new HashMap<>(before);
        all().forEach(bough -> after.put(bough.path(), !bough.children().isEmpty()));
        if (clicked instanceof Fork fork) {
            after.computeIfPresent(fork.path(), (place, open) -> !open);
        }
        return after;
    }

    public Stream<Bough> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Bough::all));
    }

    /** The C of each leaf on show, from the top. */
    public List<Matrix> leaves() {
        return all().flatMap(bough -> bough.node instanceof TreeNode.Leaf leaf
                        ? Stream.of(leaf.solution().matrix())
                        : Stream.empty())
                .distinct()
                .toList();
    }

    private static List<Bough> children(
            List<String> path, TreeNode.Branch parent, Matrix chosen, Map<List<String>, Boolean> unfolded) {
        List<Bough> children = new ArrayList<>();
        for (TreeNode node : parent.children()) {
            List<String> below =
                    Stream.concat(path.stream(), Stream.of(node.label())).toList();
            children.add(new Bough(
                    below,
                    node,
                    node instanceof TreeNode.Branch branch
                                    && Objects.requireNonNullElseGet(
                                            unfolded.get(below), () -> startsUnfolded(branch, chosen))
                            ? children(below, branch, chosen, unfolded)
                            : List.of()));
        }
        return children;
    }

    private static boolean startsUnfolded(TreeNode.Branch branch, Matrix chosen) {
        List<Matrix> first =
                branch.solutions().limit(SEARCHED).map(Solution::matrix).toList();
        return first.size() <= FEW || first.contains(chosen);
    }
}
