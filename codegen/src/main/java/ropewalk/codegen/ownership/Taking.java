package ropewalk.codegen.ownership;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/**
 * Which operands each statement of a flattened program takes. A routine takes a parameter only if it takes that value or
 * a part of it somewhere; the others are borrowed, and cost a call nothing. The entry takes all of its own.
 */
final class Taking {
    private final Map<String, Routine> routines = new HashMap<>();
    private final Set<Variable> takenParameters = new HashSet<>();

    private Taking() {}

    static Taking infer(Program program) {
        Taking taking = new Taking();
        program.all().forEach(routine -> taking.routines.put(routine.name(), routine));
        taking.takenParameters.addAll(program.entry().parameters());
        boolean grew;
        do {
            grew = false;
            for (Routine routine : program.routines()) {
                Set<Variable> taken = new Families(routine.body()).lineage(taking.takenIn(routine));
                taken.retainAll(routine.parameters());
                grew |= taking.takenParameters.addAll(taken);
            }
        } while (grew);
        return taking;
    }

    boolean isTaken(Variable parameter) {
        return takenParameters.contains(parameter);
    }

    /** What a routine takes anywhere, its results included. */
    Set<Variable> takenIn(Routine routine) {
        Set<Variable> taken = takenIn(routine.body());
        taken.addAll(counted(routine.results()));
        return taken;
    }

    Set<Variable> takenIn(List<Statement> statements) {
        return Trees.statements(statements)
                .flatMap(statement -> takenBy(statement).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** What a statement itself takes, once for each count. */
    List<Variable> takenBy(Statement statement) {
        if (statement instanceof Statement.Let let) {
            return operands(let.value());
        } else if (statement instanceof Statement.Assign assign) {
            return assign.value() instanceof Variable ? counted(List.of(assign.value())) : operands(assign.value());
        } else if (statement instanceof Statement.Store store) {
            return counted(List.of(store.value()));
        }
        return statement instanceof Statement.Call call ? arguments(call, true) : List.of();
    }

    /** What must outlive a statement that may also take it. */
    Collection<Variable> borrowedBy(Statement statement) {
        if (statement instanceof Statement.Store store) {
            return Families.roots(store.array());
        }
        return statement instanceof Statement.Call call ? arguments(call, false) : List.of();
    }

    private List<Variable> arguments(Statement.Call call, boolean taken) {
        Routine callee = routines.get(call.routine());
        if (callee == null) {
            throw new IllegalArgumentException("the program has no routine " + call.routine());
        }
        return counted(IntStream.range(0, call.arguments().size())
                .filter(k -> isTaken(callee.parameters().get(k)) == taken)
                .mapToObj(call.arguments()::get)
                .toList());
    }

    private static List<Variable> operands(Expr value) {
        return value instanceof Expr.Apply apply && Flattening.constructs(apply)
                ? counted(apply.operands())
                : List.of();
    }

    static List<Variable> counted(List<Expr> operands) {
        return operands.stream()
                .filter(operand -> operand instanceof Variable && Exprs.isCounted(operand.type()))
                .map(Variable.class::cast)
                .toList();
    }
}
