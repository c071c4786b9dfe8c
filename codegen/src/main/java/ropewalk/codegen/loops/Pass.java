package ropewalk.codegen.loops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * One pass of a chain's inner loop, as values that are each named once, with choices in place of ifs. A value is
 * <i>uniform</i> if it is the same in all iterations of the outer loop, as a counter is, and <i>varying</i> otherwise.
 */
final class Pass {
    private final Chain chain;
    private final Set<Variable> carried;
    private final List<Statement.Let> head = new ArrayList<>();
    private final List<Statement.Let> body = new ArrayList<>();
    private final Map<Variable, Expr> values = new HashMap<>();
    private final Map<Variable, Expr> uniformStarts = new LinkedHashMap<>();
    private final Set<Variable> varying = new HashSet<>();
    private Expr test = Exprs.TRUE;

    /** False once an arm of an if has been found to do what may fault. */
    private boolean isStraight = true;

    private Pass(Chain chain) {
        this.chain = chain;
        this.carried = new LinkedHashSet<>(Trees.assigned(List.of(chain.inner())));
        carried.retainAll(Trees.bound(chain.prefix()));
    }

    /** With {@code times} above 1, it is so many passes of a loop with a test, and its test is that of them all. */
    static Optional<Pass> of(Chain chain, int times) {
        Pass pass = new Pass(chain);
        pass.straighten(times);
        if (!pass.isStraight) {
            return Optional.empty();
        }
        pass.findVarying();
        pass.nameUniformParts(pass.head);
        pass.nameUniformParts(pass.body);
        return Optional.of(pass);
    }

    private void straighten(int times) {
        for (Statement statement : chain.prefix()) {
            if (statement instanceof Statement.Let let && chain.outer().isSteady(let.value())) {
                values.put(let.target(), let.value());
            }
        }
        if (chain.inner() instanceof Statement.While loop) {
            for (int left = times; left > 0; left--) {
                evaluate(loop.head(), values, head);
                test = Exprs.and(test, Trees.substitute(loop.condition(), values));
                evaluate(loop.body(), values, left > 1 ? head : body);
            }
        } else {
            evaluate(((Statement.For) chain.inner()).body(), values, body);
        }
    }

    private void evaluate(List<Statement> steps, Map<Variable, Expr> known, List<Statement.Let> out) {
        for (Statement step : steps) {
            if (step instanceof Statement.Let let) {
                known.put(let.target(), named(let.target(), Trees.substitute(let.value(), known), out));
            } else if (step instanceof Statement.Assign assign) {
                known.put(assign.target(), named(assign.target(), Trees.substitute(assign.value(), known), out));
            } else if (step instanceof Statement.Declare declare) {
                known.put(declare.target(), Exprs.number(declare.target().type(), 0));
            } else if (step instanceof Statement.If choice) {
                choose(choice, known, out);
            }
        }
    }

    private void choose(Statement.If choice, Map<Variable, Expr> known, List<Statement.Let> out) {
        Expr holds =
                named(new Variable("holds", Type.Scalar.BOOLEAN), Trees.substitute(choice.condition(), known), out);
        int arms = out.size();
        Map<Variable, Expr> then = new HashMap<>(known);
        Map<Variable, Expr> otherwise = new HashMap<>(known);
        evaluate(choice.then(), then, out);
        evaluate(choice.otherwise(), otherwise, out);
        isStraight &= out.subList(arms, out.size()).stream().allMatch(let -> Exprs.isHarmless(let.value()));
        Set<Variable> changed = new LinkedHashSet<>(Trees.assigned(List.of(choice)));
        changed.removeAll(Trees.bound(List.of(choice)));
        for (Variable variable : changed) {
            Expr chosen = Exprs.choose(
                    holds, then.getOrDefault(variable, variable), otherwise.getOrDefault(variable, variable));
            known.put(variable, named(variable, chosen, out));
        }
    }

    /** Even a copy gets a name, so that no later value reads a carried variable once it has been assigned. */
    private static Expr named(Variable like, Expr value, List<Statement.Let> out) {
        if (value instanceof Expr.Constant) {
            return value;
        }
        Variable variable = new Variable(like.name(), like.type());
        out.add(new Statement.Let(variable, value));
        return variable;
    }

    private void findVarying() {
        varying.add(chain.outer().index());
        varying.addAll(Trees.bound(chain.prefix()));
        for (Statement statement : chain.prefix()) {
            if (statement instanceof Statement.Assign start
                    && carried.contains(start.target())
                    && chain.outer().isSteady(start.value())
                    && isAssignedOnceInPrefix(start.target())) {
                uniformStarts.put(start.target(), start.value());
                varying.remove(start.target());
            }
        }
        for (int known = 0; known < varying.size(); ) {
            known = varying.size();
            lets().filter(let -> varies(let.value())).forEach(let -> varying.add(let.target()));
            carried.stream().filter(variable -> varies(next(variable))).forEach(varying::add);
        }
        uniformStarts.keySet().removeAll(varying);
    }

    private boolean isAssignedOnceInPrefix(Variable variable) {
        return Trees.statements(chain.prefix())
                        .filter(step -> step instanceof Statement.Assign assign
                                && assign.target().equals(variable))
                        .count()
                == 1;
    }

    private void nameUniformParts(List<Statement.Let> lets) {
        List<Statement.Let> mixed = List.copyOf(lets);
        lets.clear();
        for (Statement.Let let : mixed) {
            lets.add(
                    varies(let.target())
                            ? new Statement.Let(let.target(), withUniformParts(let.value(), true, lets))
                            : let);
        }
    }

    /** A part that may fault is taken out only if it is {@code always} evaluated. */
    private Expr withUniformParts(Expr expression, boolean always, List<Statement.Let> out) {
        if (!(expression instanceof Expr.Apply apply)) {
            return expression;
        } else if (!varies(apply) && (always || Exprs.isHarmless(apply))) {
            return named(new Variable("common", apply.type()), apply, out);
        }
        List<Expr> operands = new ArrayList<>();
        for (Expr operand : apply.operands()) {
            boolean isArm = Exprs.is(apply, Primitive.CHOOSE) && !operands.isEmpty();
            operands.add(withUniformParts(operand, always && !isArm, out));
        }
        return apply.with(operands);
    }

    boolean varies(Expr expression) {
        return Trees.reads(expression, varying);
    }

    /** The variables of the outer iteration that the inner loop assigns. */
    Set<Variable> carried() {
        return carried;
    }

    /** Those of them that are uniform, each with its first value. */
    Map<Variable, Expr> uniformStarts() {
        return uniformStarts;
    }

    /** What a carried variable is after the pass. */
    Expr next(Variable variable) {
        return values.getOrDefault(variable, variable);
    }

    Stream<Statement.Let> lets() {
        return Stream.concat(head.stream(), body.stream());
    }

    List<Statement> uniformHead() {
        return head.stream().filter(let -> !varies(let.target())).collect(Collectors.toList());
    }

    List<Statement> uniformBody() {
        return body.stream().filter(let -> !varies(let.target())).collect(Collectors.toList());
    }

    List<Statement> varyingLets() {
        return lets().filter(let -> varies(let.target())).collect(Collectors.toList());
    }

    /** The part of the loop's test that varies, or the part that does not. The loop goes on while both hold. */
    Expr test(boolean varies) {
        return conjuncts(test).filter(part -> varies(part) == varies).reduce(Exprs.TRUE, Exprs::and);
    }

    private static Stream<Expr> conjuncts(Expr test) {
        return test instanceof Expr.Apply both && Exprs.is(both, Primitive.AND)
                ? both.operands().stream().flatMap(Pass::conjuncts)
                : Stream.of(test);
    }
}
