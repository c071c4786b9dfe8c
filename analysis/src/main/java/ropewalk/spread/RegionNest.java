package ropewalk.spread;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.nest.LoopSpace;
import ropewalk.nest.Piece;
import ropewalk.nest.Reference;
import ropewalk.nest.Shape;
import ropewalk.nest.Subscript;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;

/**
 * The loops around one of a region's innermost statements, with the references of all statements in them, for alignment
 * and the solution tree. L and l are those of what that statement writes. A C is judged and priced for the whole region.
 */
public final class RegionNest implements LoopSpace {
    /** Each C in the tree is worked out in full, and their number doubles with each loop. */
    private static final int MOST_LOOPS_TRIED = 3;

    private final Distributor distributor;
    private final Instruction innermost;
    private final List<Reference> references;
    private final Optional<Reference> written;

    private RegionNest(Distributor distributor, Instruction innermost) {
        this.distributor = distributor;
        this.innermost = innermost;
        Set<String> texts = new HashSet<>();
        this.references = statements()
                .flatMap(instruction -> instruction.accesses().stream())
                .filter(access -> !access.subscripts().isEmpty() && texts.add(access.text()))
                .map(this::reference)
                .toList();
        this.written = innermost.accesses().stream()
                .filter(access -> access.writes() && !access.subscripts().isEmpty())
                .map(this::reference)
                .filter(reference -> reference.obstacle().isEmpty())
                .findFirst();
    }

    /** The deepest first, and otherwise in the order of the source. */
    public static List<RegionNest> of(Distributor distributor) {
        List<Instruction> all = distributor.scop().instructions();
        Set<Object> seen = new HashSet<>();
        return all.stream()
                .filter(one -> all.stream().noneMatch(other -> other.depth() > one.depth() && isAround(one, other)))
                .filter(one -> one.depth() > 0 && seen.add(one.loops()))
                .sorted(Comparator.comparingInt(one -> -one.depth()))
                .map(one -> new RegionNest(distributor, one))
                .toList();
    }

    private static boolean isAround(Instruction outer, Instruction inner) {
        return outer.sharedDepth(inner) == outer.depth();
    }

    /** Those that are in no other loop than these. */
    public Stream<Instruction> statements() {
        return scop().instructions().stream().filter(one -> one.depth() > 0 && isAround(one, innermost));
    }

    public Instruction innermost() {
        return innermost;
    }

    private Scop scop() {
        return distributor.scop();
    }

    private Reference reference(Access access) {
        List<Subscript> subscripts = access.subscripts().stream()
                .map(subscript -> subscript
                        .<Subscript>map(form -> new Subscript.Traced(List.of(new Piece(List.of(), form))))
                        .orElse(new Subscript.Unknown("a subscript of " + access.text() + " is not affine")))
                .toList();
        return new Reference(
                access.text(),
                access.array().name(),
                access.span(),
                access.array(),
                new Shape(List.of(), false),
                subscripts,
                innermost.depth(),
                List.of());
    }

    @Override
    public String id() {
        return scop().id();
    }

    @Override
    public List<String> iterators() {
        return innermost.domain().dimensions();
    }

    @Override
    public List<Reference> references() {
        return references;
    }

    @Override
    public int distributableDepth() {
        return Math.min(innermost.depth(), MOST_LOOPS_TRIED);
    }

    @Override
    public String whyLocal(int loop) {
        return "Only the outer " + MOST_LOOPS_TRIED + " loops are tried here; --decompose takes any C";
    }

    /** What comes of a C. Statements with more loops than this nest have zeros for those. */
    public Option under(Matrix c) {
        int deepest = scop().instructions().stream()
                .mapToInt(Instruction::depth)
                .max()
                .orElseThrow();
        return distributor.under(c.slice(0, deepest));
    }

    @Override
    public Optional<String> forbids(Matrix c) {
        return !c.equals(chosen()) && under(c) instanceof Option.Refused refused
                ? Optional.of(refused.reason())
                : Optional.empty();
    }

    @Override
    public boolean reduces(Matrix c) {
        Optional<Distribution> distribution = c.equals(chosen())
                ? distributor.distribution()
                : under(c) instanceof Option.Spread spread ? Optional.of(spread.distribution()) : Optional.empty();
        return distribution.stream()
                .flatMap(one -> one.phases().stream())
                .anyMatch(phase -> !phase.reductions().isEmpty());
    }

    /** The C of the innermost statement in the chosen distribution; zeros if rank 0 runs it. */
    public Matrix chosen() {
        return distributor
                .distribution()
                .map(distribution -> distribution.matrixOf(innermost))
                .orElse(Matrix.zero(1, innermost.depth()));
    }

    @Override
    public List<Matrix> suggested() {
        return chosen().rows() == 1 ? List.of(chosen()) : List.of();
    }

    /** The cost of the whole region under a C, which for the chosen one is that of the chosen schedule. */
    public Cost costOf(Matrix c) {
        Cost alone = new Cost(distributor.sequentialSeconds(), 0, 0, 0);
        if (c.isZero()) {
            return alone;
        }
        return c.equals(chosen())
                ? distributor.cost().orElse(alone)
                : under(c) instanceof Option.Spread spread ? spread.cost() : alone;
    }

    @Override
    public Matrix writeMatrix() {
        return written.map(this::accessMatrix).orElse(Matrix.identity(innermost.depth(), innermost.depth()));
    }

    @Override
    public List<Affine> writeOffset() {
        return written.map(this::accessOffset).orElseGet(LoopSpace.super::writeOffset);
    }

    @Override
    public String nameOf(Variable array) {
        return array.name();
    }
}
