package ropewalk.procedure;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import ropewalk.ir.Expr;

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
