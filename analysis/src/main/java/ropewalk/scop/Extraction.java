package ropewalk.scop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Wording;
import ropewalk.sets.Affine;
import ropewalk.sets.Allowance;
import ropewalk.sets.Constraint;
import ropewalk.sets.IntegerSet;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;

/** Walks a region's steps, making loops and affine guards into domains, and all else into instructions. */
final class Extraction {
    /** An instruction whose accesses are not yet relations. */
    record Draft(
            List<ScopLoop> loops, List<Integer> position, IntegerSet domain, List<Step> body, List<Touch> touches) {}

    /** The inside of some loops. */
    private record Level(List<ScopLoop> loops, List<Integer> position, Formulas formulas) {}

    private final Surroundings around;
    private final Substitution prepared;
    private final Symbols symbols;
    /** Counters that are also used as plain variables, so that their loops must run as they are written. */
    private final Set<Variable> plain;

    /** Whether the outermost loop is taken to be regular, with parameters for its bounds. */
    private final boolean lenient;

    private final List<Draft> drafts = new ArrayList<>();
    private final List<Diagnostic> notes = new ArrayList<>();
    private final List<Step> epilogue;

    private Extraction(
            Surroundings around, List<Step> steps, Substitution prepared, Set<Variable> plain, boolean lenient) {
        this.lenient = lenient;
        this.around = around;
        this.prepared = prepared;
        this.plain = plain;
        symbols = new Symbols(
                around, around.uses().reads(prepared.steps()), around.uses().writes(steps));
        Level top = new Level(List.of(), List.of(), new Formulas(symbols, Map.of()));
        epilogue = block(prepared.steps(), top, IntegerSet.universe(List.of()));
    }

    /** Nothing, if none of the loops is regular. The steps must have no obstacle. */
    static Optional<Scop> of(Surroundings around, String id, List<Step> steps, Span span) {
        return of(around, id, steps, span, false);
    }

    /** A loop by itself, with any bounds. If they are not affine, the sets hold more iterations than run. */
    static Optional<Scop> alone(Surroundings around, Step.Count loop) {
        return of(around, around.procedure().name() + ".0", List.of(loop), loop.span(), true);
    }

    private static Optional<Scop> of(Surroundings around, String id, List<Step> steps, Span span, boolean lenient) {
        if (steps.isEmpty() || Irregularity.excess(steps).isPresent()) {
            return Optional.empty();
        }
        return new Allowance(Allowance.STAGE / 4)
                .payOr(() -> settled(around, steps, lenient).scop(id, steps, span), Optional::empty);
    }

    private static Extraction settled(Surroundings around, List<Step> steps, boolean lenient) {
        Substitution prepared = new Substitution(around, steps);
        Set<Variable> plain = new HashSet<>();
        Extraction extraction = new Extraction(around, steps, prepared, plain, lenient);
        while (plain.addAll(extraction.countersInMemory())) {
            extraction = new Extraction(around, steps, prepared, plain, lenient);
        }
        return extraction;
    }

    private List<ScopLoop> loops() {
        return drafts.stream()
                .flatMap(draft -> draft.loops().stream())
                .distinct()
                .toList();
    }

    private Set<Variable> countersInMemory() {
        Set<Variable> counters = Steps.all(prepared.steps(), Step.Count.class)
                .map(Step.Count::counter)
                .collect(Collectors.toCollection(HashSet::new));
        counters.retainAll(drafts.stream()
                .flatMap(draft -> draft.touches().stream())
                .map(Touch::array)
                .toList());
        return counters;
    }

    private Optional<Scop> scop(String id, List<Step> steps, Span span) {
        if (loops().isEmpty()) {
            return Optional.empty();
        }
        Accesses accesses = new Accesses(around, steps, symbols, drafts);
        List<Instruction> instructions = new ArrayList<>();
        Set<String> used = new HashSet<>();
        for (Draft draft : drafts) {
            List<Access> made = accesses.of(draft);
            instructions.add(new Instruction(
                    "S" + (instructions.size() + 1),
                    draft.loops(),
                    draft.position(),
                    draft.domain(),
                    draft.body(),
                    made,
                    SourceText.spanOf(draft.body())));
            used.addAll(draft.domain().parameters());
            made.forEach(access -> used.addAll(access.elements().parameters()));
        }
        Map<String, Expr> parameters = symbols.parameters();
        parameters
                .entrySet()
                .removeIf(entry -> !(entry.getValue() instanceof Variable) && !used.contains(entry.getKey()));
        notes.addAll(accesses.notes());
        notes.sort(Comparator.comparingInt(note -> note.span().start()));
        return Optional.of(new Scop(
                id,
                span,
                around.unit(),
                around.procedure(),
                steps,
                Collections.unmodifiableMap(parameters),
                loops(),
                List.copyOf(instructions),
                accesses.memory(),
                accesses.assumptions(),
                Overlaps.of(around, steps),
                epilogue,
                notes.stream().distinct().toList()));
    }

    /** Gives the steps that leave in the counters what the block does. */
    private List<Step> block(List<Step> block, Level level, IntegerSet domain) {
        List<Step> counting = new ArrayList<>();
        if (domain.isEmpty()) {
            return counting;
        }
        for (List<Step> run : Jumps.closedRuns(block)) {
            Step step = run.get(0);
            if (run.size() > 1) {
                note(step, "jumps tie these statements together, so they are analysed as one");
                instruction(run, level, domain);
            } else if (step instanceof Step.Count loop) {
                counting.addAll(loop(loop, level, domain));
            } else if (step instanceof Step.If choice) {
                counting.addAll(choice(choice, level, domain));
            } else {
                if (step instanceof Step.While) {
                    note(
                            step,
                            "the while loop is analysed as one statement: the number of its iterations is not known");
                }
                instruction(run, level, domain);
            }
        }
        return counting;
    }

    private List<Step> loop(Step.Count loop, Level level, IntegerSet domain) {
        String name = symbols.dimension(loop.counter().name(), domain.dimensions());
        Condition range = level.formulas().range(loop, Affine.variable(name));
        long stride = Counts.stride(loop).orElse(loop.direction() == Step.Direction.DOWN ? -1 : 1);
        boolean guessed =
                range == null && lenient && level.loops().isEmpty() && loop.direction() != Step.Direction.BY_STEP;
        if (guessed) {
            range = level.formulas()
                    .start(boundOf(loop.first(), level), Affine.variable(name), stride)
                    .and(Formulas.beyond(boundOf(loop.last(), level), Affine.variable(name), stride));
        }
        if (range == null || plain.contains(loop.counter())) {
            note(
                    loop,
                    Wording.loop(loop) + " is analysed as one statement: "
                            + Irregularity.of(loop, level.formulas(), around.unit())
                                    .orElse("its counter is also used as a plain variable"));
            instruction(List.of(loop), level, domain);
            return List.of();
        }
        IntegerSet iterations = range.within(domain, List.of(name));
        ScopLoop own = new ScopLoop(name, level.loops().size(), stride, prepared.original(loop), iterations);
        Level inside = new Level(
                appended(level.loops(), own),
                nextPosition(level),
                level.formulas().with(loop.counter(), Affine.variable(name)));
        List<Step> counting = block(loop.body(), inside, iterations);
        if (!counting.isEmpty()) {
            return List.of(loop.withBody(counting));
        }
        return loop.local() || guessed
                ? List.of()
                : List.of(new Step.Assign(loop.counter(), Counts.finalValue(loop), loop.span()));
    }

    private Affine boundOf(Expr bound, Level level) {
        return level.formulas().affine(bound).orElseGet(() -> symbols.parameter(bound));
    }

    private List<Step> choice(Step.If choice, Level level, IntegerSet domain) {
        Condition yes = level.formulas().holds(choice.condition(), true);
        Condition no = level.formulas().holds(choice.condition(), false);
        if ((yes == null || no == null)
                && symbols.isInvariant(choice.condition())
                && Steps.all(List.of(choice)).anyMatch(Step.Count.class::isInstance)) {
            Affine flag = symbols.parameter(Exprs.choose(choice.condition(), Expr.Constant.of(1), Expr.Constant.of(0)));
            yes = Condition.of(Constraint.atLeast(flag, Affine.of(1)));
            no = Condition.of(Constraint.atMost(flag, Affine.of(0)));
        }
        if (yes == null
                || no == null
                || !Jumps.obstacle(choice.then(), around.procedure().with(List.of(choice)))
                        .isEmpty()) {
            note(
                    choice,
                    "the condition " + Wording.of(choice.condition(), around.unit())
                            + " is not affine, so what it guards is analysed as one statement that may or may not run");
            instruction(List.of(choice), level, domain);
            return List.of();
        }
        List<Step> then =
                choice.then().isEmpty() ? List.of() : block(choice.then(), level, yes.within(domain, List.of()));
        List<Step> otherwise = choice.otherwise().isEmpty()
                ? List.of()
                : block(choice.otherwise(), level, no.within(domain, List.of()));
        return then.isEmpty() && otherwise.isEmpty()
                ? List.of()
                : List.of(new Step.If(choice.condition(), then, otherwise, choice.span()));
    }

    private void instruction(List<Step> body, Level level, IntegerSet domain) {
        drafts.add(new Draft(
                level.loops(),
                nextPosition(level),
                domain,
                List.copyOf(body),
                Touches.of(body, level.formulas(), around)));
    }

    private List<Integer> nextPosition(Level level) {
        int depth = level.loops().size();
        Draft last = drafts.isEmpty() ? null : drafts.get(drafts.size() - 1);
        boolean sibling = last != null
                && last.loops().size() >= depth
                && last.loops().subList(0, depth).equals(level.loops());
        return appended(
                level.position(), last != null && sibling ? last.position().get(depth) + 1 : 0);
    }

    private static <T> List<T> appended(List<T> items, T last) {
        return Stream.concat(items.stream(), Stream.of(last)).toList();
    }

    private void note(Step step, String message) {
        notes.add(Diagnostic.note(step.span(), message));
    }
}
