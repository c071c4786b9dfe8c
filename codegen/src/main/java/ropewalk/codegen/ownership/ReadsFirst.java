package ropewalk.codegen.ownership;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/**
 * Moves the reads of a value above the statement that takes it or a part of it. That statement is then the last use, and
 * can work in place: without this, exchanging two elements would copy the array.
 */
final class ReadsFirst {
    private final Taking taking;
    private final Families families;

    ReadsFirst(Taking taking, Families families) {
        this.taking = taking;
        this.families = families;
    }

    List<Statement> reorder(List<Statement> statements) {
        List<Statement> block = new ArrayList<>();
        statements.forEach(statement -> block.add(Rewrite.blocks(statement, this::reorder)));
        for (int at = 0; at < block.size(); at++) {
            Set<Variable> taken = takenFromOutside(block.get(at));
            if (!taken.isEmpty() && !hasEffect(block.get(at))) {
                at += new Move(taken).apply(block.subList(at, block.size()));
            }
        }
        return block;
    }

    private Set<Variable> takenFromOutside(Statement statement) {
        Set<Variable> taken = taking.takenIn(List.of(statement));
        if (!taken.isEmpty()) {
            taken = families.lineage(taken);
            taken.removeAll(Trees.bound(List.of(statement)));
        }
        return taken;
    }

    private static boolean hasEffect(Statement statement) {
        List<Statement> alone = List.of(statement);
        Set<Variable> own = Trees.bound(alone);
        return Trees.subexpressions(alone).anyMatch(Exprs::isSupport)
                || Trees.statements(alone)
                        .anyMatch(inner -> inner instanceof Statement.Store store
                                && !Families.roots(store.array()).stream().allMatch(own::contains));
    }

    /** Sorts what follows one taking statement into what goes above it and what stays below. */
    private final class Move {
        private final Set<Variable> watched;
        private final List<Statement> above = new ArrayList<>();
        private final List<Statement> below = new ArrayList<>();
        private final Set<Variable> writtenBelow = new HashSet<>();
        private final Set<Variable> readBelow = new HashSet<>();

        Move(Set<Variable> watched) {
            this.watched = watched;
        }

        /** Reorders a list that starts with the taking statement, and gives the number of statements now above that. */
        int apply(List<Statement> rest) {
            int end = 1;
            for (int at = 1; at < rest.size() && !hasEffect(rest.get(at)); at++) {
                if (readsWatched(rest.get(at))) {
                    end = at + 1;
                }
            }
            // The statement reads its operands before it takes any, so only the wholes that they are parts of matter.
            Set<Variable> wholes = new HashSet<>(watched);
            wholes.removeAll(taking.takenBy(rest.get(0)));
            keepBelow(rest.get(0), wholes);
            for (Statement statement : rest.subList(1, end)) {
                if (isIndependent(statement)) {
                    above.add(statement);
                } else {
                    keepBelow(statement, watched);
                }
            }
            if (above.stream().noneMatch(this::readsWatched)) {
                return 0;
            }
            rest.subList(0, end).clear();
            rest.addAll(0, below);
            rest.addAll(0, above);
            return above.size();
        }

        private boolean readsWatched(Statement statement) {
            return !Collections.disjoint(watched, Trees.free(List.of(statement)));
        }

        private boolean isIndependent(Statement statement) {
            List<Statement> alone = List.of(statement);
            return !(statement instanceof Statement.Comment)
                    && Collections.disjoint(writtenBelow, Trees.mentioned(alone))
                    && Collections.disjoint(readBelow, Trees.assigned(alone))
                    && takenFromOutside(statement).isEmpty();
        }

        private void keepBelow(Statement statement, Set<Variable> sources) {
            Statement kept = statement instanceof Statement.While
                    ? statement
                    : Rewrite.expressions(statement, held -> lift(held, sources));
            below.add(kept);
            writtenBelow.addAll(Trees.introduced(kept));
            writtenBelow.addAll(Trees.assigned(List.of(kept)));
            readBelow.addAll(Trees.free(List.of(kept)));
        }

        /** Names, above, each largest scalar that reads a source and is sure to be evaluated. */
        private Expr lift(Expr expression, Set<Variable> sources) {
            if (!(expression instanceof Expr.Apply apply) || !Trees.reads(apply, sources)) {
                return expression;
            } else if (!Flattening.makes(apply) && !Trees.reads(apply, writtenBelow)) {
                Variable read = new Variable("read", apply.type());
                above.add(new Statement.Let(read, apply));
                return read;
            } else if (Exprs.is(apply, Primitive.CHOOSE)) {
                return apply.with(List.of(lift(apply.operand(0), sources), apply.operand(1), apply.operand(2)));
            }
            return Rewrite.operands(apply, operand -> lift(operand, sources));
        }
    }
}
