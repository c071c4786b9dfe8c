package ropewalk.decompose;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import ropewalk.linear.Matrix;
import ropewalk.nest.LoopSpace;

/**
 * The solution tree of a nest. It branches on the innermost loop that stays local (C·e = 0), then on each row C of zeros
 * and ones, and ends with the other integer solutions, the processor grids and the sequential nest.
 */
public final class SolutionTree {
    /** A branch with more undecided loops than this decides one more, instead of listing all their rows. */
    private static final int MOST_LISTED_LOOPS = 3;

    private final LoopSpace nest;
    private final int free;

    private SolutionTree(LoopSpace nest) {
        this.nest = nest;
        this.free = nest.distributableDepth();
    }

    public static TreeNode.Branch of(LoopSpace nest) {
        return new TreeNode.Branch(nest.id(), new SolutionTree(nest)::top);
    }

    private List<TreeNode> top() {
        List<TreeNode> nodes = new ArrayList<>();
        for (int local = free - 1; local >= 0 && free > 1; local--) {
            long spreadAfter = (1L << free) - (1L << (local + 1));
            int undecided = local;
            nodes.add(new TreeNode.Branch(iterator(local) + " stays local", () -> rows(undecided, spreadAfter)));
        }
        if (free > 0) {
            String label = free == nest.iterators().size() ? "no loop stays local" : spread(free) + " spread";
            nodes.add(new TreeNode.Branch(label, () -> rows(0, (1L << free) - 1)));
        }
        for (int loop = free; loop < nest.iterators().size(); loop++) {
            nodes.add(new TreeNode.DeadEnd(iterator(loop) + " spread", nest.whyLocal(loop)));
        }
        addGroup(nodes, "other integers", Candidates.otherIntegers(nest));
        addGroup(nodes, "processor grids", Candidates.grids(nest));
        nodes.add(new TreeNode.Leaf("sequential", Solution.of(nest, Candidates.sequential(nest))));
        return nodes;
    }

    private void addGroup(List<TreeNode> nodes, String label, List<Matrix> matrices) {
        if (!matrices.isEmpty()) {
            nodes.add(new TreeNode.Branch(
                    label, () -> matrices.stream().map(this::node).toList()));
        }
    }

    /** The rows whose first {@code undecided} entries are free, and whose others are the bits of {@code decided}. */
    private List<TreeNode> rows(int undecided, long decided) {
        if (undecided > MOST_LISTED_LOOPS) {
            int loop = undecided - 1;
            return List.of(
                    new TreeNode.Branch(iterator(loop) + " stays local", () -> rows(loop, decided)),
                    new TreeNode.Branch(iterator(loop) + " spread", () -> rows(loop, decided | (1L << loop))));
        }
        List<TreeNode> nodes = new ArrayList<>();
        for (long bits = decided == 0 ? 1 : 0; bits < 1L << undecided; bits++) {
            nodes.add(node(Candidates.spreading(nest, decided | bits)));
        }
        return nodes;
    }

    private TreeNode node(Matrix c) {
        String label = "C = " + c;
        Optional<String> forbidden = nest.forbids(c);
        if (forbidden.isPresent()) {
            return new TreeNode.DeadEnd(label, forbidden.get());
        }
        Solution solution = Solution.of(nest, c);
        if (solution.failures().isEmpty()) {
            return new TreeNode.Leaf(label, solution);
        }
        List<TreeNode> ways = List.of(
                new TreeNode.DeadEnd("without copies", String.join(".\n", solution.failures())),
                new TreeNode.Leaf(remedy(solution), solution));
        return new TreeNode.Branch(label, () -> ways);
    }

    private static String remedy(Solution solution) {
        return solution.arrays().stream()
                .filter(array -> !array.failures().isEmpty())
                .map(array ->
                        (array.needs().contains(Need.REPLICATE) ? Need.REPLICATE : Need.REALIGN) + " " + array.name())
                .collect(Collectors.joining(", "));
    }

    private String iterator(int loop) {
        return nest.iterators().get(loop);
    }

    private String spread(int loops) {
        return String.join(", ", nest.iterators().subList(0, loops));
    }
}
