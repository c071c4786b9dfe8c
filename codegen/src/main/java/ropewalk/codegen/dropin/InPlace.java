package ropewalk.codegen.dropin;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.scop.Effort;
import ropewalk.codegen.scop.LoopMark;
import ropewalk.codegen.scop.Lowered;
import ropewalk.codegen.scop.ScheduleLowering;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.schedule.Attempt.Scheduled;
import ropewalk.schedule.Strategy;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;

/**
 * Puts the loops of a schedule where its region's text stands.
 *
 * @param widens whether a function with vector loops gets a version for wider vectors
 */
public record InPlace(Rewritten rewritten, Printers printers, boolean widens, boolean plain) {
    public interface Printers {
        RegionPrinter of(Scop scop, Lowered code, UserNames names, Lines lines, Prelude prelude);
    }

    /** Gives the reason, as a clause, if the region must stay. It must have no {@link Rewritten#obstacle}. */
    public Optional<String> replace(Scheduled scheduled, List<String> comments) {
        return Effort.obstacleTo(plain, effort -> {
            Lowered code = ScheduleLowering.lower(scheduled, effort);
            Optional<String> obstacle =
                    futility(scheduled, code).or(() -> hidden(scheduled.scop(), UserNames.variables(code)));
            if (obstacle.isEmpty()) {
                write(scheduled.scop(), code, comments);
            }
            return obstacle;
        });
    }

    private void write(Scop scop, Lowered code, List<String> comments) {
        rewritten.replace(scop, comments, lines -> {
            printers.of(scop, code, new UserNames(scop.unit(), rewritten.macros()), lines, rewritten.prelude())
                    .print();
            if (rewritten.guard(scop).isTrivial()) {
                mentionUnused(scop, code, lines);
            }
        });
        if (widens && code.marks().values().stream().anyMatch(LoopMark::vector)) {
            rewritten.widen(scop.procedure());
        }
    }

    private static Optional<String> futility(Scheduled scheduled, Lowered code) {
        boolean gains = scheduled.strategy() != Strategy.ORIGINAL
                || code.marks().values().stream().anyMatch(mark -> mark.parallel() || mark.vector());
        return gains ? Optional.empty() : Optional.of("its loops run best in their own order, on one thread");
    }

    /** A static variable that the region's text declares is out of the sight of new code that uses it. */
    public static Optional<String> hidden(Scop scop, Set<Variable> used) {
        return used.stream()
                .filter(variable -> isDeclaredIn(scop, variable))
                .map(variable -> "it declares the static variable " + variable)
                .findFirst();
    }

    private static boolean isDeclaredIn(Scop scop, Variable variable) {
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
}
