package ropewalk.affine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.scop.Access;
import ropewalk.scop.Instruction;
import ropewalk.scop.Memory;
import ropewalk.scop.Scop;

/**
 * Finds the scalars that only pass a value down a straight run of instructions. While such a run stays together, their
 * dependences bind nothing, and each thread can have a copy.
 */
public final class Scratch {
    private Scratch() {}

    public static Set<Variable> of(Scop scop) {
        Set<Variable> scratch = new LinkedHashSet<>();
        List<List<Instruction>> runs = straightRuns(scop);
        scop.memory().forEach((variable, memory) -> {
            if (memory.rank() == 0
                    && memory.life() != Memory.Life.OUTLASTS
                    // A routine that is called would reach a global itself, and not the thread's copy.
                    && memory.declaration().scope() != Declaration.Scope.GLOBAL
                    && runs.stream().allMatch(run -> isWrittenFirst(variable, run))) {
                scratch.add(variable);
            }
        });
        return scratch;
    }

    /** The region's instructions, with those joined that lie between two uses of a scratch scalar. */
    static List<Statement> statements(Scop scop, List<String> parameters) {
        Set<Variable> scratch = of(scop);
        List<Statement> statements = new ArrayList<>();
        for (List<Instruction> run : straightRuns(scop)) {
            int start = 0;
            for (int end = 1; end <= run.size(); end++) {
                List<Variable> used = among(scratch, run.subList(start, end));
                if (among(scratch, run.subList(end, run.size())).stream().noneMatch(used::contains)) {
                    statements.add(
                            new Statement(statements.size(), List.copyOf(run.subList(start, end)), used, parameters));
                    start = end;
                }
            }
        }
        return statements;
    }

    private static List<Variable> among(Set<Variable> scratch, List<Instruction> instructions) {
        return instructions.stream()
                .flatMap(instruction -> instruction.accesses().stream())
                .map(Access::array)
                .filter(scratch::contains)
                .distinct()
                .toList();
    }

    private static List<List<Instruction>> straightRuns(Scop scop) {
        List<List<Instruction>> runs = new ArrayList<>();
        List<Instruction> run = new ArrayList<>();
        for (Instruction instruction : scop.instructions()) {
            if (run.isEmpty() || !run.get(0).loops().equals(instruction.loops())) {
                run = new ArrayList<>();
                runs.add(run);
            }
            run.add(instruction);
        }
        return runs;
    }

    private static boolean isWrittenFirst(Variable variable, List<Instruction> run) {
        List<Instruction> users = run.stream()
                .filter(instruction -> instruction.accesses().stream().anyMatch(access -> access.array() == variable))
                .toList();
        if (users.isEmpty()) {
            return true;
        }
        Instruction first = users.get(0);
        return first.accesses().stream()
                        .allMatch(access -> access.array() != variable || (access.writes() && access.certain()))
                && users.stream().skip(1).allMatch(user -> user.domain().isSubsetOf(first.domain()));
    }
}
