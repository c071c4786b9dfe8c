package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.Collections;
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

    /** Takes a name that no routine has: the wanted one, or that with a number. */
    String unusedName(String wanted) {
        String name = wanted;
        for (int suffix = 2; !names.add(name); suffix++) {
            name = wanted + "_" + suffix;
        }
        return name;
    }

    /** Adds a routine, and returns a call of it. */
    Statement add(Routine routine, List<Variable> results, List<? extends Expr> arguments) {
        all.add(routine);
        return new Statement.Call(results, routine.name(), List.copyOf(arguments), routine.span());
    }

    /** The same for a routine that the reader should meet first. */
    Statement addFirst(Routine routine, List<Variable> results, List<? extends Expr> arguments) {
        Statement call = add(routine, results, arguments);
        Collections.rotate(all, 1);
        return call;
    }

    List<Routine> all() {
        return List.copyOf(all);
    }
}
