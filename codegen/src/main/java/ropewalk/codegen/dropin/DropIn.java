package ropewalk.codegen.dropin;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.c.CText;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.scop.LoopMark;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.ScheduleLowering;
import ropewalk.codegen.scop.SetLowering;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Unit;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Strategy;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;
import ropewalk.source.Source;

/** Makes C with directives from regions and their schedules. */
public enum DropIn {
    OPENMP("_OPENMP"),
    OPENACC("_OPENACC");

    private final String macro;

    DropIn(String macro) {
        this.macro = macro;
    }

    /** The user's C file with these of its regions replaced. */
    public GeneratedProgram of(CText file, List<Scheduled> regions, boolean plain) {
        Source source = (regions.isEmpty() ? file.unit() : regions.get(0).scop().unit()).source();
        Rewritten rewritten = new Rewritten(file, source);
        boolean replaced = false;
        for (Scheduled scheduled : regions) {
            Scop scop = scheduled.scop();
            Optional<String> obstacle = rewritten.obstacle(scop).or(() -> obstacle(scop));
            if (obstacle.isEmpty()) {
                Lowered code = ScheduleLowering.lower(scheduled, plain);
                obstacle = futility(scheduled, code).or(() -> hidden(scop, code));
                if (obstacle.isEmpty()) {
                    replaced = true;
                    if (this == OPENMP && code.marks().values().stream().anyMatch(LoopMark::vector)) {
                        rewritten.widen(scop.procedure());
                    }
                    rewritten.replace(scop, comments(scheduled), lines -> {
                        printer(scop, code, new UserNames(scop.unit(), file.macroNames()), lines, rewritten.prelude())
                                .print();
                        if (Guard.of(scop, file.assumptions(scop.span()), rewritten.prelude())
                                .isTrivial()) {
                            mentionUnused(scop, code, lines);
                        }
                    });
                }
            }
            obstacle.ifPresent(reason -> rewritten.leave(scop, reason));
        }
        return rewritten.result(replaced ? top(rewritten.prelude()) : List.of());
    }

    /** A C file of one function, for a file of the loop language. Its arrays must not overlap. */
    public GeneratedProgram of(Unit loops, List<Scheduled> regions, boolean plain) {
        return new KernelFile(this, loops, regions, plain).print();
    }

    Optional<String> obstacle(Scop scop) {
        return this == OPENACC ? OpenAccPrinter.obstacle(scop) : Optional.empty();
    }

    private static Optional<String> futility(Scheduled scheduled, Lowered code) {
        boolean gains = scheduled.strategy() != Strategy.ORIGINAL
                || code.marks().values().stream().anyMatch(mark -> mark.parallel() || mark.vector());
        return gains ? Optional.empty() : Optional.of("its loops run best in their own order, on one thread");
    }

    /** A static variable that the region's text declares is out of the new code's sight. */
    private static Optional<String> hidden(Scop scop, Lowered code) {
        return UserNames.variables(code).stream()
                .filter(variable -> isDeclaredIn(scop, variable))
                .map(variable -> "it declares the static variable " + variable)
                .findFirst();
    }

    /** Whether the region's own text declares a variable. */
    public static boolean isDeclaredIn(Scop scop, Variable variable) {
        Declaration declaration = scop.unit().declarations().get(variable);
        return declaration != null
                && declaration.scope() != Declaration.Scope.MACRO
                && scop.span().contains(declaration.span());
    }

    /** Without the original text, a compiler would warn of the counters and scalars that only it used. */
    private static void mentionUnused(Scop scop, Lowered code, Lines lines) {
        Set<Variable> read = Trees.free(code.statements());
        Trees.assigned(code.statements()).stream()
                .filter(variable -> !scop.memory().containsKey(variable)
                        || scop.memoryOf(variable).life() == Memory.Life.OUTLASTS)
                .forEach(read::add);
        Guard.mentioned(scop)
                .filter(variable -> !read.contains(variable) && !isDeclaredIn(scop, variable))
                .map(variable -> "(void) " + variable + ";")
                .reduce((first, second) -> first + Lines.GAP + second)
                .ifPresent(casts -> lines.code(casts, scop.span()));
    }

    RegionPrinter printer(Scop scop, Lowered code, UserNames around, Lines lines, Prelude prelude) {
        UserNames names = around.with(scop.unit());
        return this == OPENMP
                ? new OpenMpPrinter(names, code, lines, prelude, SetLowering.of(scop))
                : new OpenAccPrinter(names, code, lines, prelude, scop);
    }

    static List<String> comments(Scheduled scheduled) {
        return List.of(
                        "Ropewalk, " + scheduled.scop().id() + ": " + scheduled.method() + ".",
                        String.join(" ", scheduled.explanation()))
                .stream()
                .filter(comment -> !comment.isEmpty())
                .toList();
    }

    List<String> top(Prelude prelude) {
        List<String> lines = new ArrayList<>(List.of(
                "// Added by Ropewalk, for the regions that it has rewritten below.",
                "#ifndef " + macro,
                "#pragma GCC diagnostic ignored \"-Wunknown-pragmas\"",
                "#endif"));
        lines.addAll(prelude.lines(this == OPENACC ? "#pragma acc routine seq" : ""));
        lines.add("");
        return lines;
    }
}
