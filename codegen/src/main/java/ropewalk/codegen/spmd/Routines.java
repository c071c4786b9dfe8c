package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Program;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.nest.Nest;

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

    /**
     * Adds a routine for part of a nest's work, and returns a call of it that introduces {@code results} for what it has
     * {@code made}. Inlining renames an array after its argument; here it gets back the name that the nest's text uses.
     */
    Statement extract(
            Nest nest,
            String suffix,
            List<Statement> body,
            List<Variable> made,
            List<String> comment,
            List<Variable> results) {
        Map<Variable, Variable> parameters = new LinkedHashMap<>();
        Trees.free(body)
                .forEach(outer ->
                        parameters.put(outer, new Variable(SizeValues.identifier(nest.nameOf(outer)), outer.type())));
        Routine routine = new Routine(
                unusedName(SizeValues.identifier(nest.id()) + suffix),
                List.copyOf(parameters.values()),
                Rewrite.rename(body, parameters),
                List.copyOf(made),
                comment,
                nest.span());
        return add(routine, results, List.copyOf(parameters.keySet()));
    }

    /** Adds a routine that the reader should meet first, and returns a call of it. */
    Statement addFirst(Routine routine, List<Variable> results, List<? extends Expr> arguments) {
        Statement call = add(routine, results, arguments);
        Collections.rotate(all, 1);
        return call;
    }

    List<Routine> all() {
        return List.copyOf(all);
    }
}
