package ropewalk.nest;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.linear.Offset;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.source.Span;

/**
 * An outermost forall with all the loops in it. Its spine is the chain of loops whose iterations make the elements or
 * the terms of its results; the others, such as the sum in a matrix product, run within one iteration of the spine.
 *
 * @param id {@code function.ordinal}, with {@code #2} and so on after it for further calls of the function
 * @param loops those of the spine first
 * @param results the shape of each array that the nest builds when it is distributed
 */
public record Nest(
        String id,
        Span span,
        Spine spine,
        Replay replay,
        List<Loop> loops,
        List<Reference> references,
        Map<Variable, Shape> results)
        implements LoopSpace {

    @Override
    public List<String> iterators() {
        return loops.stream().map(Loop::iterator).toList();
    }

    /** The number of loops in the spine. */
    public int depth() {
        return spine.levels().size();
    }

    /** The number of leading loops that can be spread over ranks: the spine's, and those of a reduction inside it. */
    @Override
    public int distributableDepth() {
        return (int) loops.stream().takeWhile(loop -> loop.whyLocal() == null).count();
    }

    @Override
    public String whyLocal(int loop) {
        return "C must be 0 for " + loops.get(loop).iterator() + ", as "
                + loops.get(loop).whyLocal();
    }

    /** A forall's iterations are independent. */
    @Override
    public Optional<String> forbids(Matrix c) {
        return Optional.empty();
    }

    @Override
    public boolean reduces(Matrix c) {
        return isSplitBy(c) || spine.outputs().stream().anyMatch(output -> output.manner() != Output.Manner.STORED);
    }

    /** Whether this is the half of a nest that adds up the terms of its inner reduction. */
    public boolean accumulates() {
        return spine.outputs().stream().anyMatch(output -> output.manner() == Output.Manner.ACCUMULATED);
    }

    /** Whether C spreads the reduction inside the iterations, so that the nest runs as its two halves. */
    public boolean isSplitBy(Matrix c) {
        return !c.slice(depth(), loops.size()).isZero();
    }

    /** The extents of the spine's loops. */
    public List<Extent> extents() {
        return loops.subList(0, depth()).stream()
                .map(loop -> Objects.requireNonNull(loop.extent()))
                .toList();
    }

    /** The bounds of the outermost {@code levels} loops of the spine. */
    public List<Constraint> bounds(int levels) {
        return loops.subList(0, levels).stream()
                .flatMap(loop -> loop.bounds().stream())
                .toList();
    }

    /** The shapes of the arrays that the nest reads, then of those that it builds. */
    public Map<Variable, Shape> shapes() {
        Map<Variable, Shape> shapes = new LinkedHashMap<>();
        references.forEach(reference -> shapes.put(reference.array(), reference.shape()));
        shapes.putAll(results);
        return shapes;
    }

    /** The name by which the user knows an array that the nest reads or builds. */
    @Override
    public String nameOf(Variable array) {
        List<Reference> reads = referencesTo(array);
        if (reads.isEmpty()) {
            boolean shadows = results.containsKey(array)
                    && references.stream()
                            .anyMatch(reference -> reference.arrayName().equals(array.name()));
            return shadows ? "new " + array.name() : array.name();
        }
        String name = reads.get(0).arrayName();
        long namesakes = arrays().stream()
                .takeWhile(other -> !other.equals(array))
                .filter(other -> referencesTo(other).get(0).arrayName().equals(name))
                .count();
        return namesakes == 0 ? name : name + "#" + (namesakes + 1);
    }

    @Override
    public Matrix writeMatrix() {
        return Matrix.identity(depth(), loops.size());
    }

    /** The rows of M·i, for an integer matrix with a column for each loop. */
    public List<Affine> times(Matrix matrix) {
        List<Affine> point = iterators().stream().map(Affine::variable).toList();
        return IntStream.range(0, matrix.rows())
                .mapToObj(row -> Offset.dot(matrix.numerators(row), point))
                .toList();
    }
}
