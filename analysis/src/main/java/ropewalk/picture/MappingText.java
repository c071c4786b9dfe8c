package ropewalk.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.mapping.Coordinate;
import ropewalk.mapping.Decomposition;
import ropewalk.mapping.Machine;
import ropewalk.mapping.Mapping;
import ropewalk.mapping.Partition;
import ropewalk.mapping.Reach;
import ropewalk.nest.Extent;
import ropewalk.nest.Nest;
import ropewalk.nest.Sizes;
import ropewalk.sets.Range;

/**
 * A nest's mapping in words.
 *
 * @param inequalities those that an iteration of the rank at place z meets, in the sizes
 * @param ranges the virtual processors of each rank, at the given sizes
 */
public record MappingText(List<String> inequalities, List<String> ranges) {
    private static final int MOST_BLOCKS_LISTED = 4;

    public static MappingText of(
            Nest nest, Decomposition decomposition, Partition partition, Sizes sizes, Machine machine) {
        List<String> lines = new ArrayList<>();
        for (int level = 0; level < nest.depth(); level++) {
            Extent extent = nest.extents().get(level);
            lines.add(extent.low() + " ≤ " + nest.iterators().get(level) + " ≤ " + extent.high());
        }
        List<Coordinate> runner = decomposition.runnerOf(nest);
        for (int d = 0; d < runner.size(); d++) {
            String suffix = runner.size() == 1 ? "" : String.valueOf((char) ('₁' + d));
            Extent range = decomposition.template().range().get(d).extent();
            lines.addAll(inequalities(decomposition.template().mapping(), machine, runner.get(d), range, suffix));
        }
        List<Range> reach = decomposition.reachOf(nest).stream()
                .map((Reach one) -> one.at(sizes))
                .toList();
        return new MappingText(
                lines,
                IntStream.range(0, machine.ranks())
                        .mapToObj(rank -> ranges(rank, runner, reach, partition))
                        .toList());
    }

    private static List<String> inequalities(
            Mapping mapping, Machine machine, Coordinate runner, Extent range, String suffix) {
        String z = "z" + suffix;
        String p = "p" + suffix;
        String origin = range.low().isConstant() && range.low().constant() == 0 ? "" : range.low() + " + ";
        String length = range.high().minus(range.low()).plus(1).toString();
        if (mapping instanceof Mapping.BlockCyclic cyclic) {
            String start =
                    origin + (cyclic.size() == 1 ? "r·" + p + " + " + z : cyclic.size() + "·(r·" + p + " + " + z + ")");
            String held = cyclic.size() == 1
                    ? runner.numerator() + " = " + start
                    : start + " ≤ " + runner.numerator() + " < " + start + " + " + cyclic.size();
            return List.of(held + ", for some round r");
        }
        int growth = ((Mapping.Block) mapping).growth();
        if (growth != 0 || !machine.weights().isEmpty()) {
            return List.of(
                    "cut(" + z + ") ≤ " + runner.numerator() + " < cut(" + z + "+1)",
                    "where the cuts divide " + range + " into " + p + " blocks of "
                            + (machine.weights().isEmpty() ? "equal work" : "work in proportion to the weights"));
        }
        String b = "b" + suffix;
        return List.of(
                origin + z + "·" + b + " ≤ " + runner.numerator() + " < " + origin + "(" + z + "+1)·" + b,
                "where " + b + " = ⌈" + (length.matches("\\w+") ? length : "(" + length + ")") + " / " + p + "⌉");
    }

    private static String ranges(int rank, List<Coordinate> runner, List<Range> reach, Partition partition) {
        List<String> dimensions = new ArrayList<>();
        for (int d = 0; d < runner.size(); d++) {
            List<Range> blocks = partition.blocks(rank, d, reach.get(d), MOST_BLOCKS_LISTED + 1);
            if (blocks.isEmpty()) {
                return "nothing";
            }
            dimensions.add(runner.get(d).numerator() + " = "
                    + blocks.stream()
                            .limit(MOST_BLOCKS_LISTED)
                            .map(block -> block.min() == block.max()
                                    ? String.valueOf(block.min())
                                    : block.min() + "…" + block.max())
                            .collect(Collectors.joining(", "))
                    + (blocks.size() > MOST_BLOCKS_LISTED ? " and so on" : ""));
        }
        return String.join("; ", dimensions);
    }
}
