package ropewalk.codegen.ownership;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * Makes nested updates work in place. In {@code a[i, j: v]} the row has two owners when it is updated: its variable, and
 * the slot of {@code a} that is about to be overwritten. If nothing reads {@code a} in between, the slot lets go early.
 */
final class Vacating {
    private final Taking taking;
    private final Families families;
    private final Borrowing borrowing;

    Vacating(Taking taking, Families families, Borrowing borrowing) {
        this.borrowing = borrowing;
        this.taking = taking;
        this.families = families;
    }

    List<Statement> insert(List<Statement> statements) {
        List<Statement> block = new ArrayList<>();
        statements.forEach(statement -> block.add(Rewrite.blocks(statement, this::insert)));
        // Going backwards meets the outermost level first, and that has to let go first.
        for (int at = block.size() - 1; at >= 0; at--) {
            Expr.Apply update = replacement(block.get(at));
            if (update != null
                    && Exprs.isCounted(update.operand(2).type())
                    && Exprs.isHarmless(update.operand(1))
                    && update.operand(0) instanceof Variable whole
                    && !uses(update.operand(2), whole)
                    && Trees.free(update.operand(1)).stream().noneMatch(read -> Exprs.isCounted(read.type()))
                    && vacate(block.subList(0, at), whole, update.operand(1))) {
                at++;
            }
        }
        return block;
    }

    private static Expr.@Nullable Apply replacement(Statement statement) {
        return (statement instanceof Statement.Let || statement instanceof Statement.Assign)
                        && Trees.expressions(statement).get(0) instanceof Expr.Apply apply
                        && (Exprs.is(apply, Primitive.REPLACE) || Exprs.is(apply, Primitive.REPLACE_FIELD))
                ? apply
                : null;
    }

    /** Inserts before the earliest statement that takes a part of the whole and comes after its last other use. */
    private boolean vacate(List<Statement> earlier, Variable updated, Expr index) {
        Set<Variable> indexReads = Trees.free(index);
        Variable whole = updated;
        Statement vacate = null;
        int place = 0;
        for (int at = earlier.size() - 1; at >= 0; at--) {
            List<Statement> alone = List.of(earlier.get(at));
            Set<Variable> written = Liveness.union(Trees.introduced(earlier.get(at)), Trees.assigned(alone));
            Expr.Apply previous = replacement(earlier.get(at));
            if (!Collections.disjoint(written, indexReads)) {
                break;
            } else if (previous != null
                    && written.contains(whole)
                    && previous.operand(0) instanceof Variable original
                    && previous.operands().stream().skip(1).noneMatch(operand -> uses(operand, original))) {
                // The slot is overwritten in the end, whatever this replacement does first.
                whole = original;
            } else if (written.contains(whole)) {
                break;
            } else if (uses(earlier.get(at), whole)) {
                if (earlier.get(at) instanceof Statement.If choice) {
                    earlier.set(at, vacateInArms(choice, whole, index));
                }
                break;
            } else if (!Collections.disjoint(families.lineage(taking.takenIn(alone)), families.lineage(whole))) {
                vacate = new Statement.Perform(Expr.Apply.of(Primitive.VACATE, Type.Scalar.NULL, whole, index));
                place = at;
            }
        }
        if (vacate != null) {
            earlier.add(place, vacate);
        }
        return vacate != null;
    }

    private Statement vacateInArms(Statement.If choice, Variable whole, Expr index) {
        return Rewrite.blocks(choice, arm -> {
            List<Statement> changed = new ArrayList<>(arm);
            vacate(changed, whole, index);
            return changed;
        });
    }

    private boolean uses(Statement statement, Variable whole) {
        return !(statement instanceof Statement.Perform perform && Exprs.is(perform.effect(), Primitive.VACATE))
                && borrowing.owners(Trees.free(List.of(statement))).contains(whole);
    }

    private boolean uses(Expr expression, Variable whole) {
        return borrowing.owners(Trees.free(expression)).contains(whole);
    }
}
