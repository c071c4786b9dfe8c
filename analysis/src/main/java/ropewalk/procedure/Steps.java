package ropewalk.procedure;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Operation;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;

/** Walks and rebuilds steps. */
public final class Steps {
    private Steps() {}

    /** The lists of steps directly inside one. */
    public static List<List<Step>> blocks(Step step) {
        if (step instanceof Step.If choice) {
            return List.of(choice.then(), choice.otherwise());
        } else if (step instanceof Step.Count loop) {
            return List.of(loop.body());
        } else if (step instanceof Step.While loop) {
            return List.of(loop.body());
        } else if (step instanceof Step.Marked marked) {
            return List.of(marked.body());
        }
        return List.of();
    }

    /** The expressions that a step holds itself, an assignment's target first. */
    public static List<Expr> expressions(Step step) {
        if (step instanceof Step.Assign assign) {
            return List.of(assign.target(), assign.value());
        } else if (step instanceof Step.If choice) {
            return List.of(choice.condition());
        } else if (step instanceof Step.Count loop) {
            return List.of(loop.first(), loop.last(), loop.step());
        } else if (step instanceof Step.While loop) {
            return List.of(loop.condition());
        } else if (step instanceof Step.Call call) {
            return call.arguments();
        } else if (step instanceof Step.Print print) {
            return print.items();
        } else if (step instanceof Step.Return exit) {
            return Stream.ofNullable(exit.value()).toList();
        }
        return List.of();
    }

    /** Every step at any depth, each before those inside it. */
    public static Stream<Step> all(List<Step> block) {
        return block.stream()
                .flatMap(step ->
                        Stream.concat(Stream.of(step), blocks(step).stream().flatMap(Steps::all)));
    }

    /** Those of one kind, at any depth. */
    public static <T extends Step> Stream<T> all(List<Step> block, Class<T> kind) {
        return all(block).filter(kind::isInstance).map(kind::cast);
    }

    /** The variables that are declared at any depth, but for loops' own counters. */
    public static Set<Variable> declared(List<Step> block) {
        return all(block, Step.Declare.class)
                .map(Step.Declare::variable)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The labels at any depth. */
    public static Set<String> labels(List<Step> block) {
        return all(block, Step.Label.class).map(Step.Label::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The label of each jump at any depth. */
    public static List<String> jumps(List<Step> block) {
        return all(block, Step.Goto.class).map(Step.Goto::label).toList();
    }

    /** The calls that a step makes itself, leaving out those of the steps inside it. A call statement follows those in its arguments. */
    public static Stream<Step.Call> calls(Step step) {
        Stream<Step.Call> invoked = expressions(step).stream().flatMap(Steps::calls);
        return step instanceof Step.Call call ? Stream.concat(invoked, Stream.of(call)) : invoked;
    }

    /** The functions that an expression invokes, each as a call. */
    public static Stream<Step.Call> calls(Expr expression) {
        return Trees.subexpressions(expression).flatMap(part -> callOf(part).stream());
    }

    /** The function that an expression invokes at its top. */
    public static Optional<Step.Call> callOf(Expr expression) {
        return expression instanceof Expr.Apply apply && apply.operation() instanceof Operation.Invoke invoke
                ? Optional.of(new Step.Call(invoke.procedure(), apply.operands(), apply.span()))
                : Optional.empty();
    }

    public static boolean invokes(Expr expression) {
        return calls(expression).findAny().isPresent();
    }

    /** Applies a rule to each expression that the steps hold, at any depth. */
    public static List<Step> withExpressions(List<Step> block, UnaryOperator<Expr> rule) {
        return block.stream()
                .map(step -> rebuild(step, rule, inner -> withExpressions(inner, rule)))
                .toList();
    }

    public static Step withBlocks(Step step, UnaryOperator<List<Step>> rule) {
        return rebuild(step, UnaryOperator.identity(), rule);
    }

    /** A step without the steps inside it. */
    public static Step head(Step step) {
        return withBlocks(step, block -> List.of());
    }

    /** A step with a rule applied to each of its {@link #expressions}, and another to each of its {@link #blocks}. */
    public static Step rebuild(Step step, UnaryOperator<Expr> held, UnaryOperator<List<Step>> block) {
        if (step instanceof Step.Assign assign) {
            return new Step.Assign(held.apply(assign.target()), held.apply(assign.value()), step.span());
        } else if (step instanceof Step.If choice) {
            return new Step.If(
                    held.apply(choice.condition()),
                    block.apply(choice.then()),
                    block.apply(choice.otherwise()),
                    step.span());
        } else if (step instanceof Step.Count loop) {
            return new Step.Count(
                    loop.counter(),
                    held.apply(loop.first()),
                    held.apply(loop.last()),
                    held.apply(loop.step()),
                    loop.direction(),
                    loop.local(),
                    block.apply(loop.body()),
                    step.span());
        } else if (step instanceof Step.While loop) {
            return new Step.While(held.apply(loop.condition()), block.apply(loop.body()), step.span());
        } else if (step instanceof Step.Call call) {
            return new Step.Call(
                    call.procedure(), call.arguments().stream().map(held).toList(), step.span());
        } else if (step instanceof Step.Print print) {
            return new Step.Print(print.items().stream().map(held).toList(), step.span());
        } else if (step instanceof Step.Return exit && exit.value() != null) {
            return new Step.Return(held.apply(exit.value()), step.span());
        } else if (step instanceof Step.Marked marked) {
            return new Step.Marked(block.apply(marked.body()), step.span());
        }
        return step;
    }
}
