package ropewalk.codegen.dropin;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.scop.Accumulator;
import ropewalk.codegen.scop.Footprint;
import ropewalk.codegen.scop.LoopMark;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.SetLowering;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Steps;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Runs parallel loops on an OpenACC device. The data stay there for as long as the host has only loops to count and tests
 * to make; otherwise they travel for each loop.
 */
final class OpenAccPrinter extends TeamPrinter {
    private final Scop scop;
    private final SetLowering sets;
    private boolean onDevice;

    OpenAccPrinter(UserNames names, Lowered code, Lines lines, Prelude prelude, Scop scop) {
        super(names, code, lines, prelude);
        this.scop = scop;
        this.sets = SetLowering.of(scop);
    }

    /** Why a region cannot move to a device, as a clause. */
    static Optional<String> obstacle(Scop scop) {
        Optional<String> call = scop.instructions().stream()
                .flatMap(instruction -> Steps.all(instruction.body()))
                .flatMap(Steps::calls)
                .map(site -> "it calls " + site.procedure() + ", which is not compiled for the device")
                .findFirst();
        return call.or(() -> scop.memory().values().stream()
                .filter(memory -> memory.declaration().isArray())
                .filter(memory -> Apartness.hasRowPointers(memory.declaration())
                        || new Footprint(scop, memory)
                                .reach(0, SetLowering.of(scop))
                                .isEmpty())
                .map(memory -> "the memory of " + memory.declaration().variable() + " is not one known stretch")
                .findFirst());
    }

    @Override
    String once() {
        return "acc serial";
    }

    @Override
    protected void statements(List<Statement> block) {
        List<Statement> declarations =
                block.stream().takeWhile(Statement.Declare.class::isInstance).toList();
        List<Statement> rest = block.stream()
                .skip(declarations.size())
                .takeWhile(next ->
                        !(next instanceof Statement.Perform free && Exprs.is(free.effect(), Primitive.FREE_BUFFER)))
                .toList();
        boolean worthMoving =
                rest.stream().anyMatch(next -> parallelLoops(next).findAny().isPresent())
                        && !(rest.size() == 1 && isParallel(rest.get(0)));
        if (onDevice || !worthMoving || !canFrame(rest, false)) {
            super.statements(block);
            return;
        }
        super.statements(declarations);
        pragma("acc data" + clauses(rest, List.of()));
        lines.open("", Span.NONE);
        onDevice = true;
        printing(true, () -> block(rest));
        onDevice = false;
        lines.close("", Span.NONE);
        super.statements(block.subList(declarations.size() + rest.size(), block.size()));
    }

    @Override
    protected void directives(Statement.For loop) {
        markOf(loop).filter(LoopMark::parallel).ifPresent(mark -> {
            List<Variable> sums =
                    mark.accumulators().stream().map(Accumulator::partial).toList();
            pragma("acc parallel loop" + reductions(mark) + clauses(List.of(loop), sums));
        });
    }

    /** Moves what some statements use, but for their accumulators. On the device, it is there already. */
    private String clauses(List<Statement> statements, List<Variable> accumulators) {
        Set<Variable> written = Trees.assigned(statements);
        Trees.subexpressions(statements)
                .filter(part -> Exprs.is(part, Primitive.WRITE))
                .forEach(write -> Cells.rootOf(((Expr.Apply) write).operand(0)).ifPresent(written::add));
        List<String> changed = new ArrayList<>();
        List<String> read = new ArrayList<>();
        for (Variable variable : Trees.mentioned(statements)) {
            if (!accumulators.contains(variable)
                    && (written.contains(variable) || variable.type() instanceof Type.Dense)) {
                (written.contains(variable) ? changed : read).add(nameOf(variable) + section(variable));
            }
        }
        return clause("copy", changed) + clause("copyin", read);
    }

    private static String clause(String name, List<String> items) {
        return items.isEmpty() ? "" : items.stream().collect(Collectors.joining(", ", " " + name + "(", ")"));
    }

    /** The rows of an array that the region touches. */
    private String section(Variable variable) {
        Declaration declaration = declarationOf(variable).orElse(null);
        if (declaration == null || !declaration.isArray()) {
            return "";
        }
        Memory memory = code.locals().containsKey(variable) ? null : scop.memoryOf(variable);
        Expr first = Expr.Constant.of(0);
        Expr length = declaration.dimensions().get(0).extent();
        if (memory != null) {
            SetLowering.Interval rows =
                    new Footprint(scop, memory).reach(0, sets).orElseThrow();
            first = rows.low();
            length = sets.length(rows);
        }
        Expr count = Exprs.maximum(Exprs.cast(Objects.requireNonNull(length), Type.Scalar.LONG), Expr.Constant.of(0));
        return "[" + text(first) + ":" + text(count) + "]";
    }
}
