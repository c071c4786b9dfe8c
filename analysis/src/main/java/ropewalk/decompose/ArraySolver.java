package ropewalk.decompose;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.nest.LoopSpace;

/** Finds a D that makes as many references to one array local as it can, and says what the others need. */
final class ArraySolver {
    private final LoopSpace nest;
    private final Variable array;
    private final Matrix c;
    private final List<Locality> references;
    private final int rank;

    ArraySolver(LoopSpace nest, Variable array, Matrix c) {
        this.nest = nest;
        this.array = array;
        this.c = c;
        this.references = nest.referencesTo(array).stream()
                .map(reference -> new Locality(nest, reference))
                .toList();
        this.rank = references.get(0).reference().subscripts().size();
    }

    ArraySolution solve() {
        Matrix d = bestLayout();
        List<Locality> served =
                references.stream().filter(reference -> reference.holds(d, c)).toList();
        Set<Need> needs = EnumSet.noneOf(Need.class);
        if (served.stream().map(reference -> reference.shift(d)).distinct().count() > 1
                || served.stream().anyMatch(reference -> reference.bends(d))) {
            needs.add(Need.HALO);
        }
        List<Matrix> copies = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (Locality reference : references) {
            if (reference.holds(d, c) || copies.stream().anyMatch(copy -> reference.holds(copy, c))) {
                continue;
            }
            Optional<Matrix> own = Locality.solve(List.of(reference), c);
            own.ifPresent(copies::add);
            needs.add(own.isPresent() ? Need.REALIGN : Need.REPLICATE);
            failures.add(own.map(wanted -> conflict(served, d, reference, wanted))
                    .orElseGet(() -> impossibility(reference)));
        }
        return new ArraySolution(
                array,
                nest.nameOf(array),
                d,
                copies,
                needs,
                failures.stream().distinct().toList());
    }

    private Matrix bestLayout() {
        return greedy(c).orElseGet(() -> {
            List<Optional<Matrix>> rows = IntStream.range(0, c.rows())
                    .mapToObj(row -> greedy(c.row(row)))
                    .toList();
            Matrix used = rows.stream().flatMap(Optional::stream).reduce(Matrix.zero(0, rank), Matrix::above);
            Matrix d = Matrix.zero(0, rank);
            for (Optional<Matrix> row : rows) {
                Matrix taken = used.above(d);
                d = d.above(row.orElseGet(() -> spareDimension(taken)));
            }
            return d;
        });
    }

    /** The D that serves the references that can be served together, taken in source order. */
    private Optional<Matrix> greedy(Matrix rows) {
        List<Locality> taken = new ArrayList<>();
        Optional<Matrix> best = Optional.empty();
        for (Locality reference : references) {
            if (best.isEmpty() || !reference.holds(best.get(), rows)) {
                taken.add(reference);
                Optional<Matrix> wider = Locality.solve(taken, rows);
                if (wider.isEmpty()) {
                    taken.remove(taken.size() - 1);
                } else {
                    best = wider;
                }
            } else {
                taken.add(reference);
            }
        }
        return best;
    }

    /** An array that is replicated still has an owner for each element, so that it is stored and sent evenly. */
    private Matrix spareDimension(Matrix taken) {
        return IntStream.range(0, rank)
                .filter(taken::isZeroColumn)
                .mapToObj(dimension -> Matrix.identity(rank, rank).row(dimension))
                .findFirst()
                .orElse(Matrix.zero(1, rank));
    }

    private static String conflict(List<Locality> served, Matrix d, Locality reference, Matrix wanted) {
        return served.get(0).reference().text() + " needs D = " + d + ", but "
                + reference.reference().text() + " needs D = " + wanted;
    }

    private String impossibility(Locality reference) {
        Matrix row = IntStream.range(0, c.rows())
                .mapToObj(c::row)
                .filter(one -> Locality.solve(List.of(reference), one).isEmpty())
                .findFirst()
                .orElseThrow();
        return "D·F = C has no solution for " + reference.reference().text() + ": "
                + reference.reference().obstacle().orElseGet(() -> reference.equations(row));
    }
}
