package ropewalk.codegen.ownership;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/**
 * Decides which variables borrow. A projection does, unless it is taken, or its family is changed while it is in use:
 * keeping the whole alive for the sake of a part would then force a copy.
 */
final class Borrowing {
    private final Taking taking;
    private final Families families;
    private final Set<Variable> taken;
    private final Set<Variable> borrowers = new HashSet<>();

    Borrowing(Routine routine, Taking taking, Families families) {
        this.taking = taking;
        this.families = families;
        this.taken = taking.takenIn(routine);
        routine.parameters().stream()
                .filter(parameter -> !taking.isTaken(parameter))
                .forEach(borrowers::add);
        decide(routine.body());
    }

    boolean owns(Variable variable) {
        return Exprs.isCounted(variable.type()) && !borrowers.contains(variable);
    }

    /** The variables that must own their values for these to be read. */
    Set<Variable> owners(Collection<Variable> read) {
        Set<Variable> owners = new LinkedHashSet<>();
        for (Variable variable : read) {
            owners.addAll(owns(variable) ? Set.of(variable) : owners(families.parents(variable)));
        }
        return owners;
    }

    private void decide(List<Statement> block) {
        Map<Variable, Integer> lastUse = new HashMap<>();
        List<Set<Variable>> changes = new ArrayList<>();
        for (Statement statement : block) {
            Trees.free(List.of(statement)).forEach(variable -> lastUse.put(variable, changes.size()));
            changes.add(changedBy(statement));
            if (statement instanceof Statement.While loop) {
                List<Statement> pass = new ArrayList<>(loop.head());
                pass.add(new Statement.Perform(loop.condition()));
                pass.addAll(loop.body());
                decide(pass);
            } else {
                Trees.blocks(statement).forEach(this::decide);
            }
        }
        for (int at = 0; at < block.size(); at++) {
            if (block.get(at) instanceof Statement.Let let
                    && !families.parents(let.target()).isEmpty()
                    && !taken.contains(let.target())) {
                int last = lastUse.getOrDefault(let.target(), at);
                int end = last > at && readsBeforeTaking(block.get(last)) ? last : last + 1;
                Set<Variable> family = families.lineage(let.target());
                if (changes.subList(at + 1, end).stream().allMatch(changed -> Collections.disjoint(family, changed))) {
                    borrowers.add(let.target());
                }
            }
        }
    }

    private static boolean readsBeforeTaking(Statement statement) {
        return statement instanceof Statement.Let let
                ? Flattening.constructs(let.value())
                : statement instanceof Statement.Assign assign && Flattening.constructs(assign.value());
    }

    /** The families in which a statement takes, assigns or stores a value, or lets the support library rearrange one. */
    private Set<Variable> changedBy(Statement statement) {
        List<Statement> alone = List.of(statement);
        Set<Variable> changed = taking.takenIn(alone);
        changed.addAll(Trees.assigned(alone));
        Trees.statements(alone).forEach(inner -> {
            if (inner instanceof Statement.Store store
                    && Exprs.isCounted(store.value().type())) {
                changed.addAll(Families.roots(store.array()));
            }
        });
        Trees.subexpressions(alone)
                .filter(Exprs::isSupport)
                .flatMap(call -> ((Expr.Apply) call).operands().stream())
                .forEach(operand -> changed.addAll(Families.roots(operand)));
        return families.lineage(changed);
    }
}
