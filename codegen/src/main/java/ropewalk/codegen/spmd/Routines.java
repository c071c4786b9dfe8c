package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;

/** The routines of a program, to which one for each nest and each exchange is added. */
final class Routines {
    private final List<Routine> all;
    private final Set<String> names = new HashSet<>();

    Routines(Program program) {
        all = new ArrayList<>(program.routines());
        all.forEach(routine -> names.add(routine.name()));
        names.add(program.entry().name());
    }

    /** Adds a routine, under another name if its own is taken, and returns a call of it. */
    Statement add(Routine routine, List<Variable> results, List<? extends Expr> arguments) {
        String name = routine.name();
        for (int suffix = 2; !names.add(name); suffix++) {
            name = routine.name() + "_" + suffix;
        }
        all.add(new Routine(
                name, routine.parameters(), routine.body(), routine.results(), routine.comment(), routine.span()));
        return new Statement.Call(results, name, List.copyOf(arguments), routine.span());
    }

    List<Routine> all() {
        return List.copyOf(all);
    }
}
