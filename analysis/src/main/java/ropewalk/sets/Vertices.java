package ropewalk.sets;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the vertices of a polytope by walking along its edges. Each constraint is imagined eased by its own power of
 * an infinitesimal (the lexicographic rule). That adds no integer point, and leaves exactly as many constraints tight
 * at each vertex as there are variables, so that no cone has to be triangulated.
 */
final class Vertices {
    private Vertices() {}

    /** Null if the polyhedron is unbounded. */
    static @Nullable List<Tableau> from(Tableau start, Budget budget) {
        BitSet first = new BitSet();
        for (int column = 1; column < start.tight.length; column++) {
            if (start.tight[column] == Tableau.LINE) {
                return null;
            }
            first.set(start.tight[column]);
        }
        List<Tableau> vertices = new ArrayList<>(List.of(start));
        List<BitSet> bases = new ArrayList<>(List.of(first));
        Set<BitSet> seen = new HashSet<>(bases);
        for (int next = 0; next < vertices.size(); next++) {
            Tableau vertex = vertices.get(next);
            for (int column = 1; column < vertex.tight.length; column++) {
                int blocking = blocking(vertex, column, first);
                if (blocking < 0) {
                    return null;
                }
                BitSet basis = (BitSet) bases.get(next).clone();
                basis.clear(vertex.tight[column]);
                basis.set(blocking);
                if (seen.add(basis)) {
                    budget.spend(2L * (vertex.constraints + vertex.tight.length) * vertex.tight.length);
                    Tableau neighbour = vertex.copy();
                    neighbour.pivot(blocking, column);
                    vertices.add(neighbour);
                    bases.add(basis);
                }
            }
        }
        return vertices;
    }

    /** The constraint that ends the edge along a column. Those of the first vertex are not eased: it stays a vertex. */
    private static int blocking(Tableau vertex, int column, BitSet uneased) {
        int best = -1;
        for (int i = 0; i < vertex.constraints; i++) {
            if (vertex.entry(i, column) < 0 && (best < 0 || blocksSooner(vertex, i, best, column, uneased))) {
                best = i;
            }
        }
        return best;
    }

    private static boolean blocksSooner(Tableau vertex, int row, int other, int column, BitSet uneased) {
        int order = vertex.compareRatios(vertex.entry(row, 0), row, vertex.entry(other, 0), other, column);
        for (int eased = 0; order == 0 && eased < vertex.constraints; eased++) {
            if (!uneased.get(eased)) {
                order = vertex.compareRatios(gain(vertex, row, eased), row, gain(vertex, other, eased), other, column);
            }
        }
        return order < 0;
    }

    /** What a row gains at the vertex, over its denominator, when one constraint is eased by a unit. */
    private static long gain(Tableau vertex, int row, int eased) {
        for (int column = 1; column < vertex.tight.length; column++) {
            if (vertex.tight[column] == eased) {
                return -vertex.entry(row, column);
            }
        }
        return row == eased ? vertex.constraint(row).denominator : 0;
    }
}
