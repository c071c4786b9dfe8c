package ropewalk.nest;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Statement.Forall;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;
import ropewalk.sets.Lists;
import ropewalk.types.Type;

/** Walks into one statement of the code that all ranks run, finding its loops and its references. */
final class StatementWalk {
    /** A guess at how often a loop with no known range goes round, for weighing work. */
    private static final int GUESSED_TRIPS = 1000;

    /** Where the walk is: the iterations that get here, the loops around, and how many of those are in the spine. */
    private record Place(Region region, List<Integer> around, int level) {
        Place in(Region part) {
            return new Place(part, around, level);
        }
    }

    private final Facts facts;
    private final Tracer tracer;
    private final ReadFinder reads;
    private final Set<String> takenNames = new HashSet<>();
    private final List<Forall> spine = new ArrayList<>();
    private final List<Loop> loops = new ArrayList<>();
    private final Set<Variable> startingWithTheirLoop = new HashSet<>();

    /** The spine goes on through this many levels whatever their results are. */
    private int forcedDepth;

    StatementWalk(Facts facts, Statement statement) {
        this.facts = facts;
        this.tracer = new Tracer(facts, Trees.bound(List.of(statement)));
        this.reads = new ReadFinder(facts, tracer);
    }

    /** What a statement reads before any of its blocks is entered. */
    List<Reference> readsOf(Statement statement) {
        Trees.expressions(statement).forEach(expression -> reads.read(expression, Region.everywhere(), 0));
        return reads.references();
    }

    Optional<Affine> affine(Expr expression) {
        return tracer.affine(expression, Region.everywhere());
    }

    /** The forall with each array that provably starts where its loop does made to say so in the loop's own words. */
    Forall withPlainBounds(Forall root) {
        forall(root, new Place(Region.everywhere(), List.of(), 0), true);
        return (Forall) Rewrite.statements(
                        List.of(root),
                        statement -> List.of(
                                statement instanceof Forall loop
                                        ? startingAt(
                                                loop,
                                                loop.low(),
                                                loop.high(),
                                                gather -> startingWithTheirLoop.contains(gather.target()))
                                        : statement))
                .get(0);
    }

    /** The loop with other bounds, and with the arrays that pass the test starting at its low one. */
    static Forall startingAt(Forall loop, Expr low, Expr high, Predicate<LoopResult.Gather> test) {
        List<LoopResult> results = loop.results().stream()
                .map(result -> result instanceof LoopResult.Gather gather && test.test(gather)
                        ? new LoopResult.Gather(gather.target(), gather.value(), gather.mask(), low)
                        : result)
                .toList();
        return new Forall(loop.index(), low, high, loop.body(), results, loop.span());
    }

    /** The nest of a forall whose bounds are variables or cannot fault. Iterators avoid the names {@code reserved}. */
    Nest nest(String id, Forall root, Set<String> reserved) {
        takenNames.addAll(reserved);
        Trees.free(List.of(root)).stream()
                .filter(variable -> variable.type() == Type.Scalar.INTEGER)
                .forEach(variable -> takenNames.addAll(facts.valueOf(variable).variables()));
        Trees.free(List.of(root)).stream()
                .filter(variable -> variable.type() instanceof Type.ArrayOf)
                .flatMap(array -> facts.exactExtents(array).stream())
                .flatMap(extent -> Stream.of(extent.low(), extent.high()))
                .forEach(bound -> takenNames.addAll(bound.variables()));
        forall(root, new Place(Region.everywhere(), List.of(), 0), true);
        Spine whole = new Spine(List.copyOf(spine));
        if (whole.outputs().stream().anyMatch(output -> output.manner() == Output.Manner.IMMOVABLE)) {
            loops.replaceAll(loop -> loop.keptLocal(
                    "the nest yields records, unions or streams, and only arrays of scalars are distributed"));
        }
        Replay replay = Replay.of(whole);
        List<Reference> references = reads.references().stream()
                .distinct()
                .sorted(Comparator.comparingInt(reference -> reference.span().start()))
                .toList();
        return new Nest(id, root.span(), whole, replay, List.copyOf(loops), references, resultShapes(replay.spread()));
    }

    /** The nest of the {@link Fission#terms} of a nest of some depth, whose spine takes in the reduction. */
    Nest terms(String id, Forall root, Set<String> reserved, int depth) {
        forcedDepth = depth + 1;
        return nest(id, root, reserved);
    }

    /** The extents of the spine, in terms of the indices of an array that it builds. */
    List<Extent> resultExtents() {
        Map<String, Affine> indices = new HashMap<>();
        List<Extent> extents = new ArrayList<>();
        for (Loop loop : loops.subList(0, spine.size())) {
            extents.add(Optional.ofNullable(loop.extent()).orElseThrow().substitute(indices));
            indices.put(loop.iterator(), Affine.variable(Shape.index(indices.size())));
        }
        return extents;
    }

    private Map<Variable, Shape> resultShapes(Spine spread) {
        Map<Variable, Shape> shapes = new LinkedHashMap<>();
        for (Output output : spread.outputs()) {
            if (output.manner() == Output.Manner.STORED) {
                shapes.put(output.target(), facts.completed(output.target(), resultExtents()));
            } else if (output.manner() == Output.Manner.ACCUMULATED) {
                shapes.put(output.target(), new Shape(resultExtents().subList(0, forcedDepth - 1), true));
            }
        }
        return shapes;
    }

    private void forall(Forall loop, Place outside, boolean continuesSpine) {
        Optional<Extent> extent = tracer.extent(loop.low(), loop.high(), outside.region());
        boolean inSpine = continuesSpine && extent.isPresent();
        for (LoopResult result : loop.results()) {
            if (result instanceof LoopResult.Gather gather
                    && extent.isPresent()
                    && tracer.affine(gather.lowerBound(), outside.region()).equals(extent.map(Extent::low))) {
                startingWithTheirLoop.add(gather.target());
            }
        }
        Stream.concat(Stream.of(loop.low(), loop.high()), lowerBounds(loop)).forEach(bound -> read(bound, outside));
        String iterator = Symbols.distinct(loop.index().name(), takenNames);
        takenNames.add(iterator);
        tracer.defineIterator(loop.index(), iterator);
        Loop described = new Loop(
                iterator,
                extent.orElse(null),
                outside.around(),
                operations(loop),
                whyLocal(loop, continuesSpine, inSpine),
                loop.span());
        Place inside = new Place(
                outside.region().where(described.bounds()),
                Lists.concat(outside.around(), List.of(loops.size())),
                outside.level() + (inSpine ? 1 : 0));
        loops.add(described);
        if (inSpine) {
            spine.add(loop);
        }
        Optional<Forall> inner = inSpine && spine.size() < forcedDepth
                ? Optional.of((Forall) loop.body().get(loop.body().size() - 1))
                : Spine.next(loop);
        Variable next = inSpine ? inner.map(Forall::index).orElse(null) : null;
        block(loop.body(), inside, next);
        for (LoopResult result : loop.results()) {
            Stream.ofNullable(result.mask()).forEach(mask -> read(mask, inside));
            read(result.value(), inside);
        }
    }

    private static Stream<Expr> lowerBounds(Forall loop) {
        return loop.results().stream()
                .filter(LoopResult.Gather.class::isInstance)
                .map(result -> ((LoopResult.Gather) result).lowerBound());
    }

    private static @Nullable String whyLocal(Forall loop, boolean continuesSpine, boolean inSpine) {
        if (inSpine) {
            return null;
        } else if (continuesSpine) {
            return "its bounds are not affine in the outer indices";
        }
        return loop.results().stream().anyMatch(LoopResult.Gather.class::isInstance)
                ? "it is only one part of the work of an outer iteration"
                : "only the first loop in an iteration can be spread, and only if its reductions may be regrouped";
    }

    private void block(List<Statement> statements, Place place, @Nullable Variable nextInSpine) {
        for (Statement statement : statements) {
            if (statement instanceof Forall loop) {
                forall(loop, place, loop.index().equals(nextInSpine));
            } else if (statement instanceof Statement.Let let) {
                reads.name(let.value(), place.region(), place.level());
                tracer.define(let.target(), let.value(), place.region());
            } else if (statement instanceof Statement.If choice) {
                read(choice.condition(), place);
                block(choice.then(), place.in(tracer.assume(place.region(), choice.condition(), true)), null);
                block(choice.otherwise(), place.in(tracer.assume(place.region(), choice.condition(), false)), null);
            } else {
                Trees.blocks(statement).forEach(block -> block(block, place, null));
                Trees.expressions(statement).forEach(expression -> read(expression, place));
            }
        }
    }

    private void read(Expr expression, Place place) {
        reads.read(expression, place.region(), place.level());
    }

    private static long operations(Statement statement) {
        long own = Trees.expressions(statement).stream()
                .flatMap(Trees::subexpressions)
                .filter(Expr.Apply.class::isInstance)
                .count();
        long within = Trees.blocks(statement).stream()
                .flatMap(List::stream)
                .filter(inner -> !(inner instanceof Forall))
                .mapToLong(StatementWalk::operations)
                .sum();
        boolean repeats = statement instanceof Statement.While || statement instanceof Statement.Call;
        return Math.min(Integer.MAX_VALUE, (1 + own + within) * (repeats ? GUESSED_TRIPS : 1));
    }
}
