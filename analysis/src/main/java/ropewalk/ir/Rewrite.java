package ropewalk.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Rebuilds expressions and statements with some of their parts replaced. */
public final class Rewrite {
    private Rewrite() {}

    /** Applies a rule to every subexpression, operands first. */
    public static Expr bottomUp(Expr expression, UnaryOperator<Expr> rule) {
        return rule.apply(operands(expression, operand -> bottomUp(operand, rule)));
    }

    /** Replaces the direct operands, from left to right. */
    public static Expr operands(Expr expression, UnaryOperator<Expr> rule) {
        return expression instanceof Expr.Apply apply ? apply.with(map(apply.operands(), rule)) : expression;
    }

    /** Replaces each statement, at any depth and innermost first, by a list. */
    public static List<Statement> statements(List<Statement> statements, Function<Statement, List<Statement>> rule) {
        List<Statement> rewritten = new ArrayList<>();
        for (Statement statement : statements) {
            rewritten.addAll(rule.apply(blocks(statement, block -> statements(block, rule))));
        }
        return List.copyOf(rewritten);
    }

    /** Puts what a rule makes of the parameters first, and what it makes of other variables straight after they appear. */
    public static List<Statement> afterIntroductions(
            List<Variable> parameters, List<Statement> body, Function<List<Variable>, List<Statement>> rule) {
        List<Statement> all = new ArrayList<>(rule.apply(parameters));
        all.addAll(statements(
                body,
                statement -> Stream.concat(Stream.of(statement), rule.apply(Trees.introduced(statement)).stream())
                        .toList()));
        return all;
    }

    /** Replaces the expressions that statements hold, at any depth. */
    public static List<Statement> allExpressions(List<Statement> statements, UnaryOperator<Expr> rule) {
        return statements(statements, statement -> List.of(expressions(statement, rule)));
    }

    /** Replaces the expressions that a statement holds directly. */
    public static Statement expressions(Statement statement, UnaryOperator<Expr> rule) {
        return parts(statement, UnaryOperator.identity(), rule, UnaryOperator.identity());
    }

    /** Replaces the statement lists that a statement holds directly. */
    public static Statement blocks(Statement statement, UnaryOperator<List<Statement>> rule) {
        return parts(statement, UnaryOperator.identity(), UnaryOperator.identity(), rule);
    }

    /** Replaces variables wherever they are introduced, assigned or read. */
    public static List<Statement> rename(List<Statement> statements, Map<Variable, Variable> names) {
        Map<Variable, Expr> reads = Map.copyOf(names);
        return statements(
                statements,
                statement -> List.of(parts(
                        statement,
                        target -> names.getOrDefault(target, target),
                        held -> Trees.substitute(held, reads),
                        UnaryOperator.identity())));
    }

    /** The same statements with variables of their own, since a routine introduces each variable once. */
    public static List<Statement> copy(List<Statement> statements) {
        Map<Variable, Variable> names = new HashMap<>();
        Trees.bound(statements).forEach(old -> names.put(old, new Variable(old.name(), old.type())));
        return rename(statements, names);
    }

    private static Statement parts(
            Statement statement,
            UnaryOperator<Variable> target,
            UnaryOperator<Expr> held,
            UnaryOperator<List<Statement>> block) {
        if (statement instanceof Statement.Let let) {
            return new Statement.Let(target.apply(let.target()), held.apply(let.value()));
        } else if (statement instanceof Statement.Declare declare) {
            return new Statement.Declare(target.apply(declare.target()));
        } else if (statement instanceof Statement.Assign assign) {
            return new Statement.Assign(target.apply(assign.target()), held.apply(assign.value()));
        } else if (statement instanceof Statement.Store store) {
            return new Statement.Store(held.apply(store.array()), held.apply(store.index()), held.apply(store.value()));
        } else if (statement instanceof Statement.Call call) {
            return new Statement.Call(
                    map(call.results(), target), call.routine(), map(call.arguments(), held), call.span());
        } else if (statement instanceof Statement.Perform perform) {
            return new Statement.Perform(held.apply(perform.effect()));
        } else if (statement instanceof Statement.If choice) {
            return new Statement.If(
                    held.apply(choice.condition()), block.apply(choice.then()), block.apply(choice.otherwise()));
        } else if (statement instanceof Statement.While loop) {
            return new Statement.While(
                    block.apply(loop.head()), held.apply(loop.condition()), block.apply(loop.body()), loop.span());
        } else if (statement instanceof Statement.For loop) {
            return new Statement.For(
                    target.apply(loop.index()),
                    held.apply(loop.low()),
                    held.apply(loop.high()),
                    loop.step(),
                    block.apply(loop.body()));
        } else if (statement instanceof Statement.Forall loop) {
            return new Statement.Forall(
                    target.apply(loop.index()),
                    held.apply(loop.low()),
                    held.apply(loop.high()),
                    block.apply(loop.body()),
                    map(loop.results(), result -> parts(result, target, held)),
                    loop.span());
        }
        return statement;
    }

    private static LoopResult parts(LoopResult result, UnaryOperator<Variable> target, UnaryOperator<Expr> held) {
        Expr oldMask = result.mask();
        Expr mask = oldMask == null ? null : held.apply(oldMask);
        Expr value = held.apply(result.value());
        Variable variable = target.apply(result.target());
        if (result instanceof LoopResult.Gather gather) {
            return new LoopResult.Gather(variable, value, mask, held.apply(gather.lowerBound()));
        } else if (result instanceof LoopResult.Reduce reduce) {
            return new LoopResult.Reduce(variable, value, mask, reduce.reduction(), reduce.order());
        }
        return new LoopResult.Last(variable, value, mask);
    }

    private static <T> List<T> map(List<T> items, UnaryOperator<T> rule) {
        List<T> mapped = new ArrayList<>(items.size());
        items.forEach(item -> mapped.add(rule.apply(item)));
        return List.copyOf(mapped);
    }
}
