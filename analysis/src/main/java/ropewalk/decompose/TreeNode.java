package ropewalk.decompose;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A node of the C/D solution tree. */
public sealed interface TreeNode {
    String label();

    /** A decision. Its children are solved only when they are asked for. */
    record Branch(String label, Supplier<List<TreeNode>> expansion) implements TreeNode {
        public List<TreeNode> children() {
            return expansion.get();
        }
    }

    /** A decomposition that can be run. */
    record Leaf(String label, Solution solution) implements TreeNode {}

    /** A way that leads nowhere, with the equation or the fact that stops it. */
    record DeadEnd(String label, String reason) implements TreeNode {}

    /** The solutions at and below this node, from left to right. */
    default Stream<Solution> solutions() {
        if (this instanceof Branch branch) {
            return branch.children().stream().flatMap(TreeNode::solutions);
        }
        return this instanceof Leaf leaf ? Stream.of(leaf.solution()) : Stream.empty();
    }
}
