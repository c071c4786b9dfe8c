package ropewalk.align;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import ropewalk.linear.Elimination;
import ropewalk.linear.GaussJordan;
import ropewalk.linear.Matrix;
import ropewalk.linear.Offset;
import ropewalk.nest.LoopSpace;
import ropewalk.nest.Reference;
import ropewalk.sets.Affine;
import ropewalk.source.Prose;

/** The outcome of looking for T and t with T·F = L and t = l − T·f. A forall writes at its own indices, so l = 0. */
public sealed interface Alignment {
    /** One sentence on the outcome. */
    String conclusion();

    /**
     * A solution, reached by reducing [Fᵀ | Lᵀ].
     *
     * @param matrix T
     * @param offset t
     * @param writesAtOrigin whether l = 0
     */
    record Aligned(Matrix matrix, List<Offset> offset, boolean writesAtOrigin, Elimination elimination)
            implements Alignment {
        /** Rows that may be added to any row of T, in any multiple; none when T is the only solution. */
        public Matrix family() {
            return elimination.nullSpace();
        }

        @Override
        public String conclusion() {
            String found = "No row reads 0 = α, so the right half gives Tᵀ: T = " + matrix + ", and t = "
                    + (writesAtOrigin ? "−T·f = " : "l − T·f = ")
                    + Prose.tuple(offset) + ".";
            return family().rows() == 0
                    ? found
                    : found + " A column has no pivot, so T is one of a family: multiples of " + family()
                            + " may be added to its rows.";
        }
    }

    /** No T exists, as the reduced matrix shows in {@code row}. */
    record Inconsistent(int row, Elimination elimination) implements Alignment {
        @Override
        public String conclusion() {
            Matrix right = elimination
                    .reduced()
                    .row(row)
                    .slice(elimination.unknowns(), elimination.start().columns());
            return "Row " + (row + 1) + " reads 0 = " + right
                    + ", so no T exists: iterations that write different elements read the same one.";
        }
    }

    /** The reference has no F. */
    record NotAffine(String cause) implements Alignment {
        @Override
        public String conclusion() {
            return "There is no F to align: " + cause + ".";
        }
    }

    static Alignment of(LoopSpace nest, Reference reference) {
        Optional<String> obstacle = reference.obstacle();
        if (obstacle.isPresent()) {
            return new NotAffine(obstacle.get());
        }
        Elimination elimination = GaussJordan.reduce(
                nest.accessMatrix(reference).transpose(), nest.writeMatrix().transpose());
        return elimination
                .solution()
                .map(Matrix::transpose)
                .<Alignment>map(t -> new Aligned(
                        t,
                        offset(nest, t, reference),
                        nest.writeOffset().stream().allMatch(Affine.of(0)::equals),
                        elimination))
                .orElseGet(() -> new Inconsistent(elimination.failingRow().orElseThrow(), elimination));
    }

    private static List<Offset> offset(LoopSpace nest, Matrix t, Reference reference) {
        List<Offset> product = Offset.negatedProduct(t, nest.accessOffset(reference));
        return IntStream.range(0, product.size())
                .mapToObj(row -> product.get(row).plus(nest.writeOffset().get(row)))
                .toList();
    }
}
