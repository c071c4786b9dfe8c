package ropewalk.codegen;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Moves statements into routines of their own, for HotSpot's sake. It does not compile a method of more than 8,000 bytes,
 * and it vectorises a loop far more reliably when that is all that a method holds. A C compiler likewise gives all its
 * registers to a loop that is alone. This runs after owners are counted, so its calls change no counts.
 */
public final class Outlining {
    /** In estimated bytes of bytecode, with room for the estimate's error. */
    private static final int LARGEST_ROUTINE = 6000;
    /** A method has 255 slots for parameters, and a double takes two. */
    private static final int MOST_PARAMETERS = 120;

    private static final int MANY_CHECKS = 8;

    private final Routine whole;
    private final List<Routine> parts = new ArrayList<>();

    private Outlining(Routine whole) {
        this.whole = whole;
    }

    /** The routine, then the parts taken out of it. */
    static List<Routine> outline(Routine routine) {
        Outlining outlining = new Outlining(routine);
        List<Statement> returning = routine.results().stream()
                .<Statement>map(Statement.Perform::new)
                .toList();
        List<Statement> body = outlining.shrink(
                Rewrite.statements(routine.body(), outlining::kernel), returning, LARGEST_ROUTINE - size(returning));
        outlining.parts.add(0, routine.with(body, routine.results()));
        return outlining.parts;
    }

    /** The routine, then one for each of its inner loops on buffers that passes the test. */
    public static List<Routine> outlineLoops(Routine routine, Predicate<Statement.For> test) {
        Outlining outlining = new Outlining(routine);
        List<Statement> body = Rewrite.statements(
                routine.body(),
                statement -> statement instanceof Statement.For loop && test.test(loop)
                        ? outlining.kernel(loop)
                        : List.of(statement));
        outlining.parts.add(0, routine.with(body, routine.results()));
        return outlining.parts;
    }

    private List<Statement> kernel(Statement statement) {
        List<Statement> alone = List.of(statement);
        if (statement instanceof Statement.For around && checksForLoops(around.body())) {
            String comment = "The checks before an inner loop of " + whole.name() + ".";
            return List.of(Rewrite.blocks(around, body -> callTo(body, List.of(), "loop", comment)));
        }
        if (statement instanceof Statement.For around
                && around.body().stream().anyMatch(Statement.For.class::isInstance)
                && onlyCalls(around.body())) {
            return callTo(alone, List.of(), "loop", "Loops around an inner loop of " + whole.name() + ".");
        }
        boolean onBuffers = statement instanceof Statement.For loop
                && Trees.statements(loop.body())
                        .noneMatch(inner -> inner instanceof Statement.For || inner instanceof Statement.Call)
                && Trees.free(alone).stream().anyMatch(variable -> variable.type() instanceof Type.Buffer);
        return onBuffers && size(alone) <= LARGEST_ROUTINE
                ? callTo(
                        alone,
                        List.of(),
                        "loop",
                        "An inner loop of " + whole.name() + ", whose subscripts are checked before it is called.")
                : alone;
    }

    /** Left in place, such loops would make HotSpot optimise all the rest of a long routine, several times over. */
    private boolean onlyCalls(List<Statement> body) {
        return Trees.statements(body).filter(Statement.For.class::isInstance).count() == 1
                && Trees.statements(body)
                        .allMatch(inner -> inner instanceof Statement.For
                                || (inner instanceof Statement.Let let
                                        && let.target().type() instanceof Type.Scalar)
                                || (inner instanceof Statement.Call call && isPart(call)))
                && Trees.statements(body).anyMatch(Statement.Call.class::isInstance);
    }

    private boolean isPart(Statement.Call call) {
        return parts.stream().anyMatch(part -> part.name().equals(call.routine()));
    }

    /** HotSpot takes long to optimise many checks within a nest of loops, and gains nothing by it. */
    private static boolean checksForLoops(List<Statement> body) {
        return Trees.subexpressions(body)
                                .filter(part -> Exprs.is(part, Primitive.COVERS))
                                .count()
                        >= MANY_CHECKS
                && size(body) <= LARGEST_ROUTINE;
    }

    /** Brings a block within a budget if it can. The following statements share its scope. */
    private List<Statement> shrink(List<Statement> statements, List<Statement> following, int budget) {
        if (size(statements) <= budget) {
            return statements;
        }
        List<Statement> block = statements.stream().map(this::shrinkWithin).toList();
        while (size(block) > budget) {
            List<Statement> smaller = outlineRuns(block, following, budget);
            if (size(smaller) >= size(block)) {
                break;
            }
            block = smaller;
        }
        return block;
    }

    private Statement shrinkWithin(Statement statement) {
        int share = LARGEST_ROUTINE * 2 / 5;
        if (size(List.of(statement)) <= LARGEST_ROUTINE) {
            return statement;
        } else if (statement instanceof Statement.While loop) {
            List<Statement> following = new ArrayList<>(loop.body());
            following.add(new Statement.Perform(loop.condition()));
            return new Statement.While(
                    shrink(loop.head(), following, share),
                    loop.condition(),
                    shrink(loop.body(), List.of(), share),
                    loop.span());
        }
        return Rewrite.blocks(statement, block -> shrink(block, List.of(), share));
    }

    private List<Statement> outlineRuns(List<Statement> block, List<Statement> following, int budget) {
        List<Statement> smaller = new ArrayList<>();
        int start = 0;
        while (start < block.size() && size(smaller) + size(block.subList(start, block.size())) > budget) {
            int end = endOfRun(block, start);
            List<Statement> later = new ArrayList<>(block.subList(end, block.size()));
            later.addAll(following);
            smaller.addAll(callTo(
                    block.subList(start, end),
                    later,
                    "part",
                    "Part of " + whole.name() + ", which is too long for one method."));
            start = end;
        }
        smaller.addAll(block.subList(start, block.size()));
        return smaller;
    }

    private static int endOfRun(List<Statement> block, int start) {
        Set<Variable> inputs = new HashSet<>();
        Set<Variable> local = new HashSet<>();
        int size = 0;
        for (int end = start; end < block.size(); end++) {
            List<Statement> next = List.of(block.get(end));
            size += size(next);
            local.addAll(Trees.bound(next));
            Trees.mentioned(next).stream()
                    .filter(variable -> !local.contains(variable))
                    .forEach(inputs::add);
            if (end > start && (size > LARGEST_ROUTINE || inputs.size() > MOST_PARAMETERS)) {
                return end;
            }
        }
        return block.size();
    }

    /** A call that does what the run does, or the run itself if that is no larger. */
    private List<Statement> callTo(List<Statement> run, List<Statement> later, String kind, String comment) {
        List<Variable> inputs = List.copyOf(Trees.mentioned(run));
        Set<Variable> changed = Trees.assigned(run);
        Set<Variable> neededLater = Trees.mentioned(later);
        Set<Variable> changedLater = Trees.assigned(later);
        List<Variable> outputs = new ArrayList<>(inputs);
        outputs.retainAll(changed);
        run.stream()
                .flatMap(statement -> Trees.introduced(statement).stream())
                .filter(neededLater::contains)
                .forEach(outputs::add);

        List<Variable> results = new ArrayList<>();
        List<Statement> call = new ArrayList<>();
        for (Variable output : outputs) {
            boolean assignable = inputs.contains(output) || changedLater.contains(output);
            Variable result = assignable ? new Variable(output.name(), output.type()) : output;
            results.add(result);
            if (assignable) {
                if (!inputs.contains(output)) {
                    call.add(new Statement.Declare(output));
                }
                call.add(new Statement.Assign(output, result));
            }
        }
        String name = whole.name() + " " + kind + (parts.size() + 1);
        call.add(0, new Statement.Call(results, name, List.copyOf(inputs), Span.NONE));
        if (inputs.size() > MOST_PARAMETERS || size(call) >= size(run)) {
            return run;
        }
        parts.add(new Routine(name, inputs, List.copyOf(run), List.copyOf(outputs), List.of(comment), whole.span()));
        return call;
    }

    private static int size(List<Statement> statements) {
        return Trees.statements(statements).mapToInt(Outlining::ownSize).sum()
                + Trees.subexpressions(statements).mapToInt(Outlining::ownSize).sum();
    }

    private static int ownSize(Statement statement) {
        if (statement instanceof Statement.Call call) {
            return 4 + 8 * call.results().size();
        }
        return statement instanceof Statement.For ? 28 : statement instanceof Statement.Comment ? 0 : 7;
    }

    private static int ownSize(Expr part) {
        if (!(part instanceof Expr.Apply apply)) {
            return Exprs.isCounted(part.type()) && part instanceof Expr.Constant ? 10 : 3;
        }
        boolean packsOperands = !(apply.operation() instanceof Primitive primitive) || primitive.constructs();
        boolean arithmetic = Exprs.is(apply, Primitive.ADD)
                || Exprs.is(apply, Primitive.SUBTRACT)
                || Exprs.is(apply, Primitive.MULTIPLY);
        return arithmetic ? 1 : packsOperands ? 12 + 6 * apply.operands().size() : 8;
    }
}
