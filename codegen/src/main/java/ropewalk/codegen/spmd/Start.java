package ropewalk.codegen.spmd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Program;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.mapping.Layout;
import ropewalk.plan.Plan;
import ropewalk.source.Span;

/** The routine around a distributed program's entry: it deals the inputs out from rank 0, and gathers the results there. */
final class Start {
    private Start() {}

    /** Whether a program calls {@code sm_} globals, which are its only way to the support library. */
    static boolean isSpmd(Program written) {
        return written.all().stream()
                .flatMap(routine -> Trees.subexpressions(routine.body()))
                .anyMatch(Exprs::isSupport);
    }

    /** Such a program, with every rank given the whole input. The results are rank 0's. */
    static Program asWritten(Program written) {
        Routine entry = written.entry();
        Routines routines = new Routines(written);
        List<Variable> parameters = new ArrayList<>();
        List<Variable> shared = new ArrayList<>();
        List<Statement> body = new ArrayList<>();
        for (Variable input : entry.parameters()) {
            Variable read = new Variable(input.name(), input.type());
            Variable here = new Variable(input.name() + "_here", input.type());
            parameters.add(read);
            shared.add(here);
            body.add(new Statement.Let(here, Support.call(Support.RANK, "share", input.type(), read)));
        }
        List<Variable> results = resultsOf(entry);
        body.add(routines.addFirst(entry, results, shared));
        body.add(Support.perform(
                Operation.Support.MESSAGES, "end", Expr.Constant.of(entry.span().position())));
        Routine start = new Routine(
                routines.unusedName("start"),
                parameters,
                body,
                List.copyOf(results),
                List.of("Rank 0 has read the input. Every rank gets all of it, and runs the program as written."),
                Span.NONE);
        return new Program(start, routines.all(), true);
    }

    private static List<Variable> resultsOf(Routine entry) {
        return entry.results().stream()
                .map(result -> new Variable(result instanceof Variable named ? named.name() : "result", result.type()))
                .toList();
    }

    /** Adds {@code entry}, which takes and gives distributed arrays, to the routines, and returns the routine that calls it. */
    static Routine around(Routine entry, Plan plan, Routines routines) {
        SizeValues sizes = new SizeValues(plan.outline());
        List<Variable> parameters = new ArrayList<>();
        Map<Variable, Variable> shared = new HashMap<>();
        List<Statement> body = new ArrayList<>();
        List<Statement> scatters = new ArrayList<>();
        for (Variable input : entry.parameters()) {
            Variable read = new Variable(input.name(), input.type());
            parameters.add(read);
            shared.put(input, new Variable(input.name() + "_here", input.type()));
            Optional<Layout> layout = plan.layoutOf(input);
            if (layout.isEmpty()) {
                body.add(new Statement.Let(input, Support.call(Support.RANK, "share", input.type(), read)));
            } else {
                Variable shaped = sizes.standInFor(input);
                body.add(new Statement.Let(shaped, Support.call(Support.RANK, "shareShape", input.type(), read)));
                scatters.add(new Statement.Let(
                        input, sizes.forms().placed("scatter", shaped, layout.get(), plan.machine())));
            }
        }
        body.addAll(scatters);
        List<Variable> results = resultsOf(entry);
        body.add(routines.addFirst(entry, results, entry.parameters()));
        for (int k = 0; k < results.size(); k++) {
            if (entry.results().get(k) instanceof Variable array
                    && plan.layoutOf(array).isPresent()) {
                body.add(Support.perform(Support.RANK, "gather", results.get(k), Expr.Constant.of(k + 1)));
            }
        }
        return new Routine(
                routines.unusedName("start"),
                parameters,
                Rewrite.rename(sizes.withBounds(List.of(), body), shared),
                List.copyOf(results),
                List.of(
                        "Rank 0 has read the input. Each element of a distributed array goes to its owner, and the results come back."),
                Span.NONE);
    }
}
