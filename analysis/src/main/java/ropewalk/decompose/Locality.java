package ropewalk.decompose;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.linear.GaussJordan;
import ropewalk.linear.Matrix;
import ropewalk.linear.Offset;
import ropewalk.nest.LoopSpace;
import ropewalk.nest.Reference;
import ropewalk.nest.Subscript;
import ropewalk.sets.Affine;

/** The condition D·F = C under which a reference is local up to an offset. */
public record Locality(LoopSpace nest, Reference reference) {
    /** The left side of the equations on a row of D: Fᵀ, then a zero for each subscript that may be anything. */
    Matrix coefficients() {
        int rank = reference.subscripts().size();
        Matrix left = nest.accessMatrix(reference).transpose();
        return reference
                .unknownDimensions()
                .mapToObj(Matrix.identity(rank, rank)::row)
                .reduce(left, Matrix::above);
    }

    /** The right side that goes with {@link #coefficients}, with a column for each row of C. */
    Matrix constants(Matrix c) {
        return c.slice(0, coefficients().rows()).transpose();
    }

    /** A D that serves all the references, with zeros where they leave a choice. */
    static Optional<Matrix> solve(List<Locality> all, Matrix c) {
        Matrix left =
                all.stream().map(Locality::coefficients).reduce(Matrix::above).orElseThrow();
        Matrix right =
                all.stream().map(one -> one.constants(c)).reduce(Matrix::above).orElseThrow();
        return GaussJordan.reduce(left, right).solution().map(Matrix::transpose);
    }

    public boolean holds(Matrix d, Matrix c) {
        return d.rows() == c.rows() && coefficients().times(d.transpose()).equals(constants(c));
    }

    /** D·f, each entry times the denominator of its row of D. */
    public List<Affine> shift(Matrix d) {
        List<Affine> offset = nest.accessOffset(reference);
        return IntStream.range(0, d.rows())
                .mapToObj(row -> Offset.dot(d.numerators(row), offset))
                .toList();
    }

    /** Whether a subscript that D looks at wraps round or is clamped. */
    boolean bends(Matrix d) {
        return IntStream.range(0, d.columns())
                .anyMatch(dimension -> !d.isZeroColumn(dimension)
                        && reference.subscripts().get(dimension) instanceof Subscript.Traced traced
                        && traced.pieces().size() > 1);
    }

    /** Why a row of C has no row of D, with the equations that fail. There is one for each loop. */
    String equations(Matrix row) {
        Matrix left = nest.accessMatrix(reference).transpose();
        List<String> equations = new ArrayList<>();
        for (int loop = 0; loop < left.rows(); loop++) {
            List<Affine> unknowns = IntStream.rangeClosed(1, left.columns())
                    .mapToObj(dimension -> Affine.variable("d" + dimension))
                    .toList();
            Affine sum = Offset.dot(left.numerators(loop), unknowns);
            String equation = sum + " = " + Matrix.text(row.get(0, loop)) + " for "
                    + nest.iterators().get(loop);
            if (sum.isConstant() && !row.isZero(0, loop)) {
                return "it does not depend on " + nest.iterators().get(loop)
                        + ", so different processors read the same element (" + equation + ")";
            } else if (!sum.isConstant()) {
                equations.add(equation);
            }
        }
        return "no row of D has " + String.join(" and ", equations);
    }
}
