package ropewalk.affine;

import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Frame;

/** How long a region's loops are likely to be. It steers choices, and nothing is right or wrong by it. */
public final class Extents {
    /** With fewer instances any schedule is quick, so the sizes are taken for a trial's and the real ones guessed. */
    private static final double TRIAL = 1e6;

    /** For the loops of an instruction that does not run at the likely sizes. */
    private static final double UNKNOWN = 100;

    /** A barrier takes about as long as this many instances. */
    private static final double LEAST_WORK = 10_000;

    private record Box(List<Double> extents, List<Double> centre) {}

    private final Map<String, Long> values;
    private final boolean known;
    private final Map<Instruction, Box> boxes = new ConcurrentHashMap<>();

    private Extents(Map<String, Long> values, boolean known) {
        this.known = known;
        this.values = Collections.unmodifiableMap(values);
    }

    /** The sizes are the values that some of the parameters are expected to have. */
    public static Extents of(Scop scop, Map<String, Long> sizes) {
        Guesses guesses = new Guesses(scop);
        Map<String, Long> known = guesses.known(sizes);
        Map<String, Long> values = guesses.typical();
        values.replaceAll(known::getOrDefault);
        Extents likely = new Extents(values, guesses.suffice(known));
        return scop.instructions().stream().mapToDouble(likely::instances).sum() < TRIAL
                ? new Extents(guesses.typical(), guesses.suffice(Map.of()))
                : likely;
    }

    /**
     * Whether so many instances are surely too few to share between two barriers. Where the sizes are mere guesses, that
     * is left to the test in the generated code.
     */
    public boolean isTooLittle(double instancesPerBarrier) {
        return known && instancesPerBarrier < LEAST_WORK;
    }

    /** For every parameter. */
    public Map<String, Long> values() {
        return values;
    }

    /** In the box around its domain. */
    public double instances(Instruction instruction) {
        return box(instruction).extents.stream().reduce(1.0, (a, b) -> a * b);
    }

    /** The mean of its domain's corners. */
    public List<Double> centre(Instruction instruction) {
        return box(instruction).centre;
    }

    /** How many steps a statement can take in a direction. */
    public double along(Statement statement, long[] direction) {
        List<Double> extents = box(statement.members().get(0)).extents;
        double least = Double.POSITIVE_INFINITY;
        for (int depth = 0; depth < statement.depth(); depth++) {
            least = Math.min(least, extents.get(depth) / Math.abs(direction[statement.column(depth)]));
        }
        return Double.isInfinite(least) ? 1 : Math.max(1, least);
    }

    /** The instances of a nest, for one value of each fixed row. */
    public double work(Nest nest) {
        double total = 0;
        for (Statement statement : nest.statements()) {
            double product = statement.members().size();
            for (long[] direction : nest.directions(statement).basis()) {
                product *= along(statement, direction);
            }
            total += product;
        }
        return total;
    }

    private Box box(Instruction instruction) {
        return boxes.computeIfAbsent(instruction, this::measure);
    }

    private Box measure(Instruction instruction) {
        List<long[]> corners = Guesses.raysOf(
                        () -> Frame.covering(instruction.domain().bind(values), List.of()))
                .filter(ray -> ray[0] > 0)
                .toList();
        Double[] extents = new Double[instruction.depth()];
        Double[] centre = new Double[instruction.depth()];
        for (int depth = 0; depth < extents.length; depth++) {
            int column = 1 + depth;
            DoubleSummaryStatistics spread = corners.stream()
                    .mapToDouble(corner -> (double) corner[column] / corner[0])
                    .summaryStatistics();
            extents[depth] = corners.isEmpty() ? UNKNOWN : spread.getMax() - spread.getMin() + 1;
            centre[depth] = spread.getAverage();
        }
        return new Box(Arrays.asList(extents), Arrays.asList(centre));
    }
}
