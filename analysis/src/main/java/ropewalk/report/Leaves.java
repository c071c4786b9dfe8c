package ropewalk.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import ropewalk.decompose.Solution;
import ropewalk.decompose.SolutionTree;
import ropewalk.linear.Matrix;
import ropewalk.nest.LoopSpace;

/** The solutions of a nest that a report lists: the leaves of its tree that distribute it, and the one that the plan has. */
record Leaves(List<Solution> solutions, int chosen) {
    private static final int MOST_LISTED = 100;

    static Leaves of(LoopSpace nest, Matrix planned) {
        List<Solution> solutions = new ArrayList<>(SolutionTree.of(nest)
                .solutions()
                .filter(solution -> !solution.isSequential())
                .limit(MOST_LISTED)
                .toList());
        int chosen = IntStream.range(0, solutions.size())
                .filter(index -> solutions.get(index).matrix().equals(planned))
                .findFirst()
                .orElse(solutions.size());
        if (chosen == solutions.size()) {
            solutions.add(Solution.of(nest, planned));
        }
        return new Leaves(solutions, chosen);
    }
}
