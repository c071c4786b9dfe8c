package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import ropewalk.codegen.procedure.StepLowering;
import ropewalk.codegen.scop.Places.StandIn;
import ropewalk.dependence.PrivateCopy;
import ropewalk.dependence.Reduction;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.schedule.Schedule;
import ropewalk.schedule.Schedule.Manner;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Scop;
import ropewalk.sets.Affine;
import ropewalk.sets.Scan;
import ropewalk.sets.Scanner;

/** Lowers the loops of one schedule, with the locals of their iterations. */
final class TreeLowering extends ScanLowering<Site, Schedule.Run> {
    private static final int MOST_COPIES = 64;

    private final Scop scop;
    private final SetLowering sets;
    private final Locals locals;
    private final List<Home> homes;
    private final boolean plain;
    private final Map<Variable, LoopMark> marks = new HashMap<>();
    private final Set<Variable> rolled = new HashSet<>();

    // What holds inside the loops that are being lowered.
    private final Map<Reduction, Variable> partials = new HashMap<>();
    private final Set<Integer> independentDepths = new HashSet<>();
    private Places places;

    TreeLowering(Scop scop, SetLowering sets, Locals locals, List<Home> homes, Places places, boolean plain) {
        this.scop = scop;
        this.sets = sets;
        this.locals = locals;
        this.homes = homes;
        this.places = places;
        this.plain = plain;
    }

    Map<Variable, LoopMark> marks() {
        return marks;
    }

    List<Statement> lower(Schedule tree) {
        List<Statement> statements =
                Rewrite.statements(parts(tree), statement -> isEmpty(statement) ? List.of() : List.of(statement));
        return plain ? statements : new InnerLoops(this::isNarrow, sets.symbols(), marks, rolled).optimise(statements);
    }

    private static boolean isEmpty(Statement statement) {
        return statement instanceof Statement.For loop
                && loop.body().isEmpty()
                && Exprs.isHarmless(loop.low())
                && Exprs.isHarmless(loop.high());
    }

    private boolean isNarrow(Variable array) {
        Declaration local = locals.declarations().get(array);
        return (local != null ? local : scop.memoryOf(array).declaration())
                .storage()
                .narrows();
    }

    private List<Statement> parts(Schedule tree) {
        if (tree instanceof Schedule.Sequence sequence) {
            return sequence.parts().stream()
                    .flatMap(part -> parts(part).stream())
                    .toList();
        }
        return tree instanceof Schedule.Walk walk
                ? walk(walk)
                : scanner(tree, 0).apply(List.of());
    }

    /** The code of a tree, for any values of its first few counters. */
    private Function<List<Expr>, List<Statement>> scanner(Schedule tree, int given) {
        Scanner.Code<Site, Schedule.Run> code = Scanner.scan(Site.ordering(tree, 0, given, plain), List.of());
        return values -> block(code.statements(), sets.bindings(code, values));
    }

    private List<Statement> walk(Schedule.Walk walk) {
        int rank = walk.sources().dimensions().size();
        List<Schedule.Loop> coordinates = Site.loopsOf(walk.body()).limit(rank).toList();
        List<String> names = coordinates.stream().map(Schedule.Loop::name).toList();
        Function<List<Expr>, List<Statement>> body = scanner(walk.body(), rank);
        boolean independent = coordinates.stream()
                .allMatch(loop -> loop.privates().isEmpty() && loop.reductions().isEmpty());
        Schedule.Loop slices = new Schedule.Loop(names.get(0), Schedule.Role.SLICE, Manner.PARALLEL, walk.body());
        return sets.scanDealt(
                walk.sources(),
                IntStream.range(0, rank)
                        .mapToObj(k -> names.get(k) + "_first" + "'".repeat(k))
                        .toList(),
                source -> new Walks(sets, walk.successors(), names).from(source, body),
                index -> marks.put(index, new LoopMark(slices, 0, independent, false, List.of())));
    }

    @Override
    String name(Site site) {
        return site.loop().name();
    }

    @Override
    List<Statement> visit(Schedule.Run run, List<Affine> point) {
        Instruction instruction = run.instruction();
        Map<Variable, Affine> counters = new HashMap<>();
        for (int depth = 0; depth < point.size(); depth++) {
            counters.put(instruction.loops().get(depth).source().counter(), point.get(depth));
        }
        Map<Expr, Expr> sums = new HashMap<>();
        partials.forEach((reduction, partial) -> instruction.accesses().stream()
                .filter(access -> reduction.updates().contains(instruction) && access.writes())
                .filter(access -> access.array().equals(reduction.variable()))
                .map(Access::cell)
                .forEach(cell -> sums.put(Exprs.withoutSpans(cell), partial)));
        List<Statement> body = Places.replacing(Rewrite.copy(StepLowering.lower(instruction.body())), sums);
        return places.apply(Rewrite.allExpressions(body, held -> sets.symbols().substituted(held, counters))).stream()
                .filter(statement -> !isIdle(statement))
                .toList();
    }

    /** Whether it copies a cell to itself, as a temporary's copy-out does once the two are one. */
    private static boolean isIdle(Statement statement) {
        return statement instanceof Statement.Perform perform
                && perform.effect() instanceof Expr.Apply write
                && Exprs.is(write, Primitive.WRITE)
                && Exprs.same(write.operand(0), write.operand(1))
                && Trees.subexpressions(write)
                        .noneMatch(part ->
                                part instanceof Expr.Apply apply && apply.operation() instanceof Operation.Invoke);
    }

    @Override
    List<Statement> loop(Scan.For<Site, Schedule.Run> loop, Bindings bindings) {
        Site site = loop.tag();
        Manner manner = site.loop().manner();
        if (manner == Manner.UNROLLED && !plain) {
            return unrolled(loop, bindings);
        }
        boolean parallel = manner == Manner.PARALLEL;
        boolean vector = manner != Manner.SEQUENTIAL && !plain && site.isInnermost();
        Privates privates = new Privates(scop, sets, site.loop(), site.depth());
        if (!(parallel || vector) || !canSeparate(privates, parallel)) {
            return super.loop(loop, bindings);
        }
        List<Expr> outer = bindings.outer(site.depth());
        List<Statement> before = new ArrayList<>();
        List<Statement> after = new ArrayList<>();
        List<Accumulator> accumulators = new ArrayList<>();
        Map<Reduction, Variable> enclosing = new HashMap<>(partials);
        for (Reduction reduction : site.loop().reductions()) {
            Variable shared = enclosing.entrySet().stream()
                    .filter(around -> around.getKey().variable().equals(reduction.variable())
                            && around.getKey().updates().containsAll(reduction.updates()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(null);
            Variable partial = shared != null
                    ? shared
                    : locals.like(privates.footprint(reduction.variable()), List.of(), "_partial")
                            .local();
            if (shared == null) {
                before.add(new Statement.Declare(partial));
                before.addAll(
                        privates.atCell(reduction, outer, cell -> new Statement.Assign(partial, places.apply(cell))));
                after.addAll(privates.atCell(
                        reduction, outer, cell -> StepLowering.assignment(places.apply(cell), partial)));
            }
            accumulators.add(new Accumulator(partial, reduction.operator()));
            partials.put(reduction, partial);
        }
        independentDepths.add(site.depth());
        Statement.For counted = counted(loop, bindings);
        independentDepths.remove(site.depth());
        partials.keySet().retainAll(enclosing.keySet());
        marks.put(counted.index(), new LoopMark(site.loop(), site.depth(), parallel, vector, accumulators));
        before.add(counted);
        return joined(before, after);
    }

    /** Whether the iterations can be given what they need to be independent. If not, they run in order. */
    private boolean canSeparate(Privates privates, boolean parallel) {
        return privates.loop().reductions().stream().allMatch(privates::canAccumulate)
                && copies(privates.loop(), privates.depth()).stream()
                        .allMatch(copy -> privates.canCopy(copy, locals)
                                && (parallel
                                        || !(copy.copyIn()
                                                || copy.copyOut()
                                                || scop.memoryOf(copy.variable())
                                                                .rank()
                                                        > 0)));
    }

    /** The private copies, but for temporaries that are declared inside the loop anyway. */
    private List<PrivateCopy> copies(Schedule.Loop loop, int depth) {
        return loop.privates().stream()
                .filter(copy -> homes.stream()
                        .noneMatch(home -> home.variable().equals(copy.variable()) && home.depth() >= depth))
                .toList();
    }

    private List<Statement> unrolled(Scan.For<Site, Schedule.Run> loop, Bindings bindings) {
        Affine first = sets.symbols().form(bindings.first(loop.lower(), loop.stride()));
        Affine span = sets.symbols().form(bindings.upper(loop.upper())).minus(first);
        if (!span.isConstant() || span.constant() >= MOST_COPIES) {
            Statement.For counted = counted(loop, bindings);
            rolled.add(counted.index());
            return List.of(counted);
        }
        List<Statement> out = new ArrayList<>();
        for (long at = 0; at <= span.constant(); at += loop.stride().step()) {
            out.addAll(
                    iteration(loop.tag(), loop.body(), bindings.with(Scanner.counter(loop.depth()), first.plus(at))));
        }
        return out;
    }

    @Override
    List<Statement> iteration(Site site, List<Scan<Site, Schedule.Run>> body, Bindings bindings) {
        Places outside = places;
        List<Variable> declared = new ArrayList<>();
        for (Home home : homes) {
            if (home.depth() == site.depth() && home.temporary().isTouchedBy(site.loop())) {
                declared.add(standIn(home.temporary(), home.kept(), ""));
            }
        }
        Privates privates = new Privates(scop, sets, site.loop(), site.depth());
        List<PrivateCopy> copies =
                independentDepths.contains(site.depth()) ? copies(site.loop(), site.depth()) : List.of();
        for (PrivateCopy copy : copies) {
            Footprint footprint = privates.footprint(copy.variable());
            List<Integer> kept = Optional.ofNullable(outside.standIns().get(copy.variable()))
                    .map(StandIn::kept)
                    .orElse(Locals.allSubscripts(footprint));
            declared.add(standIn(footprint, kept, copy.copyIn() || copy.copyOut() ? "_own" : ""));
        }
        List<Statement> out = new ArrayList<>();
        copies.stream()
                .filter(PrivateCopy::copyIn)
                .forEach(copy -> out.addAll(privates.copyIn(copy, bindings.outer(site.depth() + 1), outside, places)));
        out.addAll(block(body, bindings));
        copies.stream()
                .filter(PrivateCopy::copyOut)
                .forEach(copy -> out.addAll(privates.copyOut(copy, bindings.outer(site.depth() + 1), outside, places)));
        places = outside;
        return ScheduleLowering.declaring(declared, out);
    }

    private Variable standIn(Footprint footprint, List<Integer> kept, String suffix) {
        StandIn standIn = locals.like(footprint, kept, suffix);
        places = places.with(footprint.memory().declaration().variable(), standIn);
        return standIn.local();
    }
}
