package ropewalk.codegen.ownership;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/** Which variables of a routine hold parts of which others. */
final class Families {
    private final Map<Variable, Set<Variable>> parents = new HashMap<>();

    Families(List<Statement> body) {
        Trees.statements(body).forEach(statement -> {
            if (statement instanceof Statement.Let let && !roots(let.value()).isEmpty()) {
                parents.put(let.target(), roots(let.value()));
            }
        });
    }

    /** The variables that an expression may be a projection of; none if it is a scalar or a new value. */
    static Set<Variable> roots(Expr expression) {
        if (!Exprs.isCounted(expression.type()) && !(expression.type() instanceof Type.Buffer)) {
            return Set.of();
        } else if (expression instanceof Variable variable) {
            return Set.of(variable);
        }
        Set<Variable> roots = new LinkedHashSet<>();
        if (expression instanceof Expr.Apply apply && !Flattening.makes(apply) && !Exprs.isSupport(apply)) {
            apply.operands().forEach(operand -> roots.addAll(roots(operand)));
        }
        return roots;
    }

    /** The variables that this one is defined as a projection of. */
    Set<Variable> parents(Variable variable) {
        return parents.getOrDefault(variable, Set.of());
    }

    /** The variable, its parents, theirs, and so on. */
    Set<Variable> lineage(Variable variable) {
        Set<Variable> lineage = new LinkedHashSet<>(List.of(variable));
        parents(variable).forEach(parent -> lineage.addAll(lineage(parent)));
        return lineage;
    }

    Set<Variable> lineage(Collection<Variable> variables) {
        Set<Variable> lineage = new LinkedHashSet<>();
        variables.forEach(variable -> lineage.addAll(lineage(variable)));
        return lineage;
    }
}
