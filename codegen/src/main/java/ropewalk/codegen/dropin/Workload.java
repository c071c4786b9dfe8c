package ropewalk.codegen.dropin;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import ropewalk.codegen.scop.LoopMark;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.SetLowering;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.MathFunction;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.schedule.Schedule;
import ropewalk.scop.Instruction;
import ropewalk.sets.Affine;
import ropewalk.sets.IntegerSet;
import ropewalk.types.Type;

/** How much work a parallel loop has, and how evenly its iterations share it. */
final class Workload {
    private static final int OF_UNKNOWN_CODE = 100;
    private static final int OF_MATHEMATICS = 20;

    /** Stands for the macro. */
    static final Variable GRAIN = new Variable("grain", Type.Scalar.DOUBLE);

    private Workload() {}

    /** Whether, going by the box around its deepest statement, one run of the loop has more than a grain of work. */
    static Expr isWorthwhile(LoopMark mark, SetLowering sets) {
        Schedule.Run heaviest = mark.source()
                .runs()
                .max(Comparator.comparingInt(
                                (Schedule.Run run) -> run.instruction().depth())
                        .thenComparingInt(run -> weight(run.instruction())))
                .orElseThrow();
        Instruction instruction = heaviest.instruction();
        List<Expr> instances = lengths(instruction.domain(), 0, instruction.depth(), sets);
        List<Expr> rounds = lengths(heaviest.time().pairs(), instruction.depth(), mark.depth(), sets);
        rounds.removeIf(instances::remove);
        if (weight(instruction) > 1) {
            instances.add(0, Expr.Constant.of(weight(instruction)));
        }
        rounds.add(0, GRAIN);
        return Expr.Apply.of(Primitive.LESS, Type.Scalar.BOOLEAN, product(rounds), product(instances));
    }

    /** Roughly, and so without their constant terms. */
    private static List<Expr> lengths(IntegerSet set, int from, int count, SetLowering sets) {
        List<Expr> lengths = new ArrayList<>();
        IntStream.range(from, from + count)
                .mapToObj(dimension -> sets.extent(set, dimension))
                .flatMap(Optional::stream)
                .forEach(interval -> {
                    Affine length = sets.symbols().form(sets.length(interval));
                    lengths.add(
                            sets.symbols().expression(length.isConstant() ? length : length.plus(-length.constant())));
                });
        return lengths;
    }

    private static Expr product(List<Expr> factors) {
        return factors.size() == 1
                ? factors.get(0)
                : factors.stream()
                        .map(factor -> factor instanceof Expr.Constant
                                ? Exprs.number(Type.Scalar.DOUBLE, (double)
                                        Exprs.valueOf(factor).orElseThrow())
                                : Exprs.cast(factor, Type.Scalar.DOUBLE))
                        .reduce((left, right) -> Expr.Apply.of(Primitive.MULTIPLY, Type.Scalar.DOUBLE, left, right))
                        .orElse(Expr.Constant.of(1));
    }

    private static int weight(Instruction instruction) {
        List<Step> steps = Steps.all(instruction.body()).toList();
        if (steps.stream()
                .anyMatch(step -> step instanceof Step.Count
                        || step instanceof Step.While
                        || Steps.calls(step).findAny().isPresent())) {
            return OF_UNKNOWN_CODE;
        }
        boolean mathematical = steps.stream()
                .flatMap(step -> Steps.expressions(step).stream())
                .flatMap(Trees::subexpressions)
                .anyMatch(part -> part instanceof Expr.Apply apply && apply.operation() instanceof MathFunction);
        return mathematical ? OF_MATHEMATICS : 1;
    }

    /** OpenMP's schedule: blocks for even work, a cycle for uneven rows, and first come for what is large or unknown. */
    static String dealing(Statement.For loop, LoopMark mark, Lowered code) {
        boolean unknown = mark.source().runs().anyMatch(run -> weight(run.instruction()) == OF_UNKNOWN_CODE)
                || Trees.statements(loop.body()).anyMatch(Statement.While.class::isInstance);
        int depth = depthOf(loop.body());
        if (unknown) {
            return depth == 0 ? "dynamic, 16" : "dynamic";
        }
        var own = Trees.bound(List.of(loop));
        boolean uneven = Trees.statements(loop.body())
                .anyMatch(statement -> statement instanceof Statement.For inner
                        && (Trees.reads(inner.low(), own) || Trees.reads(inner.high(), own)));
        if (!uneven || (depth == 1 && mark.source().role() == Schedule.Role.TILE)) {
            return "static";
        }
        boolean wavefront = mark.depth() > 0 && !(loop.low() instanceof Expr.Constant);
        return depth == 1 ? "static, 8" : wavefront && cutsRows(loop, code) ? "guided" : "dynamic";
    }

    /**
     * Whether its iterations are strips of a good part of its vector loops. Threads on neighbouring strips would prefetch each
     * other's cache lines, so each should take many strips at once.
     */
    private static boolean cutsRows(Statement.For loop, Lowered code) {
        Set<Variable> index = Set.of(loop.index());
        List<Statement.For> vectors = Trees.statements(loop.body())
                .filter(Statement.For.class::isInstance)
                .map(Statement.For.class::cast)
                .filter(inner -> Optional.ofNullable(code.marks().get(inner.index()))
                        .filter(LoopMark::vector)
                        .isPresent())
                .toList();
        long strips = vectors.stream()
                .filter(inner -> Trees.reads(inner.low(), index) && Trees.reads(inner.high(), index))
                .count();
        return depthOf(loop.body()) > 2 && 3 * strips > vectors.size();
    }

    private static int depthOf(List<Statement> block) {
        return block.stream()
                .mapToInt(statement -> (statement instanceof Statement.For ? 1 : 0)
                        + Trees.blocks(statement).stream()
                                .mapToInt(Workload::depthOf)
                                .max()
                                .orElse(0))
                .max()
                .orElse(0);
    }
}
