package ropewalk.decompose;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import ropewalk.ir.Variable;
import ropewalk.linear.Elimination;
import ropewalk.linear.GaussJordan;
import ropewalk.linear.Matrix;
import ropewalk.nest.LoopSpace;
import ropewalk.nest.Reference;
import ropewalk.sets.Affine;

/** The matrices C that are worth showing or weighing for a nest. Each has a column for every loop. */
public final class Candidates {
    private static final int LARGEST_GRID = 3;

    private Candidates() {}

    /** One loop spread, outermost first. */
    public static List<Matrix> singleLoops(LoopSpace nest) {
        Matrix all = Matrix.identity(nest.distributableDepth(), nest.iterators().size());
        return IntStream.range(0, all.rows()).mapToObj(all::row).toList();
    }

    /** The row of zeros and ones that has a one for each loop whose bit is set, the outermost loop's being the lowest. */
    public static Matrix spreading(LoopSpace nest, long bits) {
        return Matrix.ofRow(IntStream.range(0, nest.iterators().size())
                .mapToLong(loop -> loop < nest.distributableDepth() ? (bits >> loop) & 1 : 0)
                .toArray());
    }

    /** A basis, in integers, of the rows C under which every array has a D. */
    public static List<Matrix> withoutCopies(LoopSpace nest) {
        return basis(nest, false);
    }

    private static List<Matrix> basis(LoopSpace nest, boolean withoutHalos) {
        int loops = nest.iterators().size();
        Matrix identity = Matrix.identity(loops, loops);
        Matrix conditions = new Matrix(loops, identity.entries().subList(nest.distributableDepth(), loops));
        for (Variable array : nest.arrays()) {
            conditions = conditions.above(conditionsOn(nest, array, withoutHalos));
        }
        Matrix solutions = GaussJordan.reduce(conditions).nullSpace();
        Matrix basis = GaussJordan.reduce(solutions).reduced();
        return IntStream.range(0, basis.rows())
                .mapToObj(row -> Matrix.ofRow(basis.numerators(row).stream()
                        .mapToLong(Long::longValue)
                        .toArray()))
                .toList();
    }

    /** The rows of [Fᵀ | I] that lose their left half: what C must satisfy for the equations on D to be consistent. */
    private static Matrix conditionsOn(LoopSpace nest, Variable array, boolean withoutHalos) {
        int loops = nest.iterators().size();
        List<Matrix> rows = new ArrayList<>();
        int rank = 0;
        for (Reference reference : nest.referencesTo(array)) {
            Locality locality = new Locality(nest, reference);
            rank = reference.subscripts().size();
            rows.add(locality.coefficients().beside(locality.constants(Matrix.identity(loops, loops))));
            if (withoutHalos) {
                // D must also be blind to the distance from the first reference.
                List<Affine> first = nest.accessOffset(nest.referencesTo(array).get(0));
                List<Affine> own = nest.accessOffset(reference);
                rows.add(Matrix.ofRow(IntStream.range(0, rank)
                                .mapToLong(d -> own.get(d).minus(first.get(d)).constant())
                                .toArray())
                        .slice(0, rank + loops));
            }
        }
        Matrix system = rows.stream().distinct().reduce(Matrix::above).orElseThrow();
        Elimination elimination = GaussJordan.reduce(system.slice(0, rank), system.slice(rank, rank + loops));
        Matrix right = elimination.reduced().slice(rank, rank + loops);
        return new Matrix(loops, right.entries().subList(elimination.rank(), right.rows()));
    }

    /** The rows that need no copies, or not even a halo, and that a search among zeros and ones misses. */
    public static List<Matrix> otherIntegers(LoopSpace nest) {
        return Stream.of(withoutCopies(nest), basis(nest, true), nest.suggested())
                .flatMap(List::stream)
                .distinct()
                .filter(row -> !row.entries().get(0).stream()
                        .allMatch(entry -> entry.equals(BigFraction.ZERO) || entry.equals(BigFraction.ONE)))
                .toList();
    }

    /** Two or three rows for a processor grid, from the single loops and from the rows that need no copies. */
    public static List<Matrix> grids(LoopSpace nest) {
        return IntStream.rangeClosed(2, LARGEST_GRID)
                .boxed()
                .flatMap(rows -> Stream.concat(subsets(singleLoops(nest), rows), subsets(withoutCopies(nest), rows)))
                .distinct()
                .toList();
    }

    private static Stream<Matrix> subsets(List<Matrix> rows, int size) {
        if (size == 1) {
            return rows.stream();
        }
        return IntStream.range(0, rows.size())
                .boxed()
                .flatMap(first ->
                        subsets(rows.subList(first + 1, rows.size()), size - 1).map(rows.get(first)::above));
    }

    public static Matrix sequential(LoopSpace nest) {
        return Matrix.zero(1, nest.iterators().size());
    }
}
