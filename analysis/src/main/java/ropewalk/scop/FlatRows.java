package ropewalk.scop;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.procedure.Declaration;
import ropewalk.sets.Affine;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;

/**
 * Reads a flat array as rows. A subscript {@code pitch * r + c} names the element (r, c) as long as c stays within one
 * row, counted from the array's lower bound. Where the loops do not prove that, it becomes an assumption.
 */
final class FlatRows {

    /** Subscripts, and the parameters for which one of them leaves its row. */
    private record Split(List<Affine> subscripts, IntegerSet strays) {}

    private static final IntegerSet NEVER = IntegerSet.empty(List.of());

    private final List<Affine> pitches;
    private final long low;
    private final Symbols symbols;
    private final IdentityHashMap<Touch, List<Affine>> subscripts = new IdentityHashMap<>();
    private IntegerSet strays = NEVER;

    private FlatRows(List<Affine> pitches, long low, Symbols symbols) {
        this.pitches = pitches;
        this.low = low;
        this.symbols = symbols;
    }

    static Optional<FlatRows> recover(Declaration array, List<Use> uses, Symbols symbols) {
        if (array.dimensions().size() != 1
                || Exprs.valueOf(array.dimensions().get(0).low()).isEmpty()) {
            return Optional.empty();
        }
        for (Use use : uses) {
            Touch touch = use.touch();
            if (touch.subscripts().isEmpty()
                    || touch.formulas().affine(touch.subscripts().get(0)).isPresent()) {
                continue;
            }
            Set<Affine> factors = new LinkedHashSet<>();
            Optional<Polynomial> flat = Polynomial.of(touch.subscripts().get(0), touch.formulas(), factors);
            factors.removeIf(factor ->
                    factor.isConstant() || !symbols.parameters().keySet().containsAll(factor.variables()));
            for (List<Affine> pitches :
                    flat.map(found -> pitches(found, factors)).orElse(List.of())) {
                FlatRows rows = new FlatRows(
                        pitches, Exprs.valueOf(array.dimensions().get(0).low()).getAsLong(), symbols);
                if (!pitches.isEmpty() && rows.add(use, true)) {
                    uses.forEach(other -> rows.add(other, false));
                    return Optional.of(rows);
                }
            }
        }
        return Optional.empty();
    }

    /** Each list of pitches, outermost first, that leaves affine subscripts. */
    private static List<List<Affine>> pitches(Polynomial flat, Set<Affine> factors) {
        if (flat.affine().isPresent()) {
            return List.of(List.of());
        }
        List<List<Affine>> found = new ArrayList<>();
        for (Affine pitch : factors) {
            Polynomial row = flat.quotient(pitch);
            if (flat.plus(row.times(Polynomial.of(pitch)), -1).affine().isPresent()) {
                pitches(row, factors)
                        .forEach(outer -> found.add(
                                Stream.concat(outer.stream(), Stream.of(pitch)).toList()));
            }
        }
        return found;
    }

    List<Expr> pitches() {
        return pitches.stream()
                .map(pitch -> SetExprs.of(pitch, symbols.parameters()))
                .toList();
    }

    /** The parameters for which a subscript leaves its row. */
    IntegerSet strays() {
        return strays;
    }

    Optional<Affine> subscript(Touch touch, int dimension) {
        return Optional.ofNullable(subscripts.get(touch)).map(all -> all.get(dimension));
    }

    private boolean add(Use use, boolean first) {
        Touch touch = use.touch();
        if (touch.subscripts().isEmpty() || (!first && subscripts.containsKey(touch))) {
            return false;
        }
        Optional<Split> split = Polynomial.of(touch.subscripts().get(0), touch.formulas(), new HashSet<>())
                .flatMap(flat -> split(flat, pitches.size(), use, flat.affine().isEmpty()));
        split.ifPresent(found -> {
            subscripts.put(touch, found.subscripts());
            strays = strays.union(found.strays()).coalesce();
        });
        return split.isPresent();
    }

    /** Division leaves open whether {@code n*i + n-1} is in row i or row i + 1, so the neighbours are tried too. */
    private Optional<Split> split(Polynomial flat, int count, Use use, boolean mayAssume) {
        if (count == 0) {
            return flat.affine().map(row -> new Split(List.of(row), NEVER));
        }
        Affine pitch = pitches.get(count - 1);
        Split best = null;
        for (int shift : new int[] {0, -1, 1}) {
            Polynomial row = flat.quotient(pitch).plus(Polynomial.of(Affine.of(shift)), 1);
            Affine column =
                    flat.plus(row.times(Polynomial.of(pitch)), -1).affine().orElse(null);
            Split outer = column == null
                    ? null
                    : split(row, count - 1, use, mayAssume).orElse(null);
            if (column == null || outer == null) {
                continue;
            }
            Affine offset = column.plus(count == pitches.size() ? -low : 0);
            Condition outside = Condition.of(Constraint.atMost(offset, Affine.of(-1)))
                    .or(Condition.of(Constraint.atLeast(offset, pitch)));
            Split split = new Split(
                    Stream.concat(outer.subscripts().stream(), Stream.of(column))
                            .toList(),
                    outer.strays().union(use.sizesWhere(outside)));
            if (split.strays().isEmpty()) {
                return Optional.of(split);
            } else if (best == null && mayAssume && use.happensOutside(strays.union(split.strays()))) {
                best = split;
            }
        }
        return Optional.ofNullable(best);
    }
}
