package ropewalk.codegen.scop;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import ropewalk.codegen.procedure.StepLowering;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.sets.Affine;

/**
 * Keeps the cells of one innermost loop in scalars (Callahan, Carr and Kennedy, 1990): for the whole loop if they do not
 * move, and else for an iteration if several statements use them. A compiler cannot do this itself, since it does not
 * know that the arrays are apart.
 */
final class CellReuse {
    private record Element(Variable array, List<Affine> subscripts) {}

    /** How the body uses an element. Statements are counted at its top level. */
    private static final class Use {
        final Expr.Apply cell;
        final TreeSet<Integer> statements = new TreeSet<>();
        final TreeSet<Integer> writes = new TreeSet<>();
        boolean always;
        boolean alwaysWritten;

        /** Whether its first statement writes it without a condition, and does not read it. */
        boolean startsFresh;

        Use(Expr.Apply cell) {
            this.cell = cell;
        }
    }

    private final Predicate<Variable> narrow;
    private final Facts outside;
    private final Statement.For loop;
    private final boolean parallel;
    private final Facts facts;
    private final Map<Element, Use> uses = new LinkedHashMap<>();

    /** Arrays with a subscript that may change unseen, and those among them that are written there. */
    private final Set<Variable> wild = new HashSet<>();

    private final Set<Variable> wildlyWritten = new HashSet<>();

    /** A scalar cannot stand for a cell of a narrow array that is written, since it would keep the high bits. */
    CellReuse(Predicate<Variable> narrow, Facts outside, Statement.For loop, boolean parallel) {
        this.narrow = narrow;
        this.outside = outside;
        this.loop = loop;
        this.parallel = parallel;
        Facts known = outside.within(loop);
        for (Statement statement : loop.body()) {
            known = known.after(statement);
        }
        this.facts = known;
    }

    List<Statement> apply() {
        List<Statement> body = loop.body();
        for (int at = 0; at < body.size(); at++) {
            survey(body.get(at), at, true);
        }
        Set<Variable> moving = Trees.bound(List.of(loop));
        Map<Element, Variable> scalars = new HashMap<>();
        Map<Variable, Integer> counts = new HashMap<>();
        Map<Integer, List<Statement>> loads = new HashMap<>();
        Map<Integer, List<Statement>> stores = new HashMap<>();
        int around = -1;
        uses.forEach((element, use) -> {
            boolean written = !use.writes.isEmpty();
            boolean still = !Trees.reads(use.cell, moving) && !(parallel && written);
            if ((still || use.statements.size() > 1) && canKeep(element, use)) {
                String stem = element.array().name().toLowerCase(Locale.ROOT);
                Variable scalar =
                        new Variable(stem + "_" + counts.merge(element.array(), 1, Integer::sum), use.cell.type());
                scalars.put(element, scalar);
                List<Statement> before = listAt(loads, still ? around : use.statements.first());
                before.add(written ? new Statement.Declare(scalar) : new Statement.Let(scalar, use.cell));
                if (written && !use.startsFresh) {
                    before.add(new Statement.Assign(scalar, use.cell));
                }
                if (written) {
                    listAt(stores, still ? around : use.writes.last()).add(StepLowering.assignment(use.cell, scalar));
                }
            }
        });
        List<Statement> newBody = new ArrayList<>();
        for (int at = 0; at < body.size(); at++) {
            newBody.addAll(listAt(loads, at));
            newBody.addAll(Places.moved(List.of(body.get(at)), held -> kept(held, scalars)));
            newBody.addAll(listAt(stores, at));
        }
        List<Statement> out = new ArrayList<>(listAt(loads, around));
        out.add(InnerLoops.with(loop, newBody));
        out.addAll(listAt(stores, around));
        // The cells of a loop that does not run may not exist.
        return out.size() == 1 ? out : ScanLowering.when(outside.runs(loop), out, List.of());
    }

    private static List<Statement> listAt(Map<Integer, List<Statement>> lists, int place) {
        return lists.computeIfAbsent(place, key -> new ArrayList<>());
    }

    private Expr kept(Expr held, Map<Element, Variable> scalars) {
        Variable scalar = held instanceof Expr.Apply cell && Exprs.is(cell, Primitive.CELL) && isTame(cell)
                ? scalars.get(elementOf(cell))
                : null;
        return scalar != null ? scalar : Rewrite.operands(held, operand -> kept(operand, scalars));
    }

    private boolean canKeep(Element element, Use use) {
        boolean written = !use.writes.isEmpty();

        if (!use.always
                || (written ? wild : wildlyWritten).contains(element.array())
                || (written && (!use.alwaysWritten || narrow.test(element.array())))) {
            return false;
        }
        return uses.entrySet().stream()
                .filter(other -> other.getKey().array().equals(element.array())
                        && !other.getKey().equals(element))
                .filter(other -> written || !other.getValue().writes.isEmpty())
                .allMatch(other ->
                        facts.differ(element.subscripts(), other.getKey().subscripts()));
    }

    private void survey(Statement statement, int at, boolean always) {
        Trees.expressions(statement).forEach(held -> survey(held, at, always));
        Trees.blocks(statement).forEach(block -> block.forEach(inner -> survey(inner, at, false)));
    }

    private void survey(Expr expression, int at, boolean always) {
        if (!(expression instanceof Expr.Apply apply)) {
            return;
        }
        boolean write = Exprs.is(apply, Primitive.WRITE);
        for (int k = write ? 1 : 0; k < apply.operands().size(); k++) {
            survey(apply.operand(k), at, always && (k == 0 || !Exprs.is(apply, Primitive.CHOOSE)));
        }
        if (write) {
            Expr.Apply cell = (Expr.Apply) apply.operand(0);
            cell.operands().forEach(subscript -> survey(subscript, at, always));
            note(cell, at, always, true);
        } else if (Exprs.is(apply, Primitive.CELL)) {
            note(apply, at, always, false);
        }
    }

    private void note(Expr.Apply cell, int at, boolean always, boolean writes) {
        if (!isTame(cell)) {
            wild.add((Variable) cell.operand(0));
            wildlyWritten.addAll(writes ? Set.of((Variable) cell.operand(0)) : Set.of());
            return;
        }
        Use use = uses.computeIfAbsent(elementOf(cell), element -> new Use(cell));
        use.startsFresh |= use.statements.isEmpty() && writes && always;
        use.statements.add(at);
        use.always |= always;
        if (writes) {
            use.writes.add(at);
            use.alwaysWritten |= always;
        }
    }

    private boolean isTame(Expr.Apply cell) {
        return cell.operands().stream().skip(1).allMatch(facts::isSteady);
    }

    private Element elementOf(Expr.Apply cell) {
        return new Element(
                (Variable) cell.operand(0),
                cell.operands().stream().skip(1).map(facts.symbols()::form).toList());
    }
}
