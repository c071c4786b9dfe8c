package ropewalk.c.translate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;
import ropewalk.c.syntax.CParser.BlockContext;
import ropewalk.c.syntax.CParser.CaseContext;
import ropewalk.c.syntax.CParser.GotoContext;
import ropewalk.c.syntax.CParser.LabelledContext;
import ropewalk.c.syntax.CParser.LeaveContext;
import ropewalk.c.syntax.CParser.StatementContext;
import ropewalk.c.syntax.CParser.SwitchContext;
import ropewalk.c.syntax.Word;
import ropewalk.parsing.ParseTrees;
import ropewalk.procedure.Step;
import ropewalk.source.Span;

/** The labels of one function, and where break and continue lead. */
final class Jumps {
    /** A label that exists only if something jumps to it. */
    static final class Target {
        private final String name;
        private boolean used;

        private Target(String name) {
            this.name = name;
        }

        String use() {
            used = true;
            return name;
        }

        /** The label, at the end of a statement. */
        List<Step> label(Span statement) {
            return used
                    ? List.of(new Step.Label(name, new Span(statement.source(), statement.end(), statement.end())))
                    : List.of();
        }
    }

    private final Context context;
    private final Map<CaseContext, String> arms = new HashMap<>();
    private final Deque<Target> breaks = new ArrayDeque<>();
    private final Deque<Target> continues = new ArrayDeque<>();
    private final List<GotoContext> gotos;
    private int made;

    Jumps(Context context, BlockContext body) {
        this.context = context;
        gotos = ParseTrees.all(body, GotoContext.class);
        Set<String> labels = new HashSet<>();
        for (LabelledContext labelled : ParseTrees.all(body, LabelledContext.class)) {
            if (!labels.add(labelled.NAME().getText())) {
                context.problems.error(
                        Word.originOf(labelled.getStart()).own(),
                        "the function already has a label " + labelled.NAME().getText());
            }
        }
        for (GotoContext jump : gotos) {
            if (!labels.contains(jump.NAME().getText())) {
                context.problems.error(
                        Word.span(jump),
                        "the function has no label " + jump.NAME().getText());
            }
        }
    }

    /** The cases of a switch, without those of the switches inside it. */
    static List<CaseContext> armsOf(SwitchContext choice) {
        return ParseTrees.all(choice.statement(), CaseContext.class).stream()
                .filter(arm -> choice.equals(switchOf(arm)))
                .toList();
    }

    private static @Nullable ParserRuleContext switchOf(CaseContext arm) {
        ParserRuleContext outer = arm;
        while (outer != null && !(outer instanceof SwitchContext)) {
            outer = outer.getParent();
        }
        return outer;
    }

    Target target(String purpose) {
        return new Target("." + purpose + ++made);
    }

    String label(CaseContext arm) {
        return arms.computeIfAbsent(arm, unused -> target("case").use());
    }

    /** @param next null for a switch, which leaves continue as it was */
    List<Step> within(Target end, @Nullable Target next, Supplier<List<Step>> body) {
        breaks.push(end);
        if (next != null) {
            continues.push(next);
        }
        List<Step> steps = body.get();
        breaks.pop();
        if (next != null) {
            continues.pop();
        }
        return steps;
    }

    void arrive(CaseContext arm) {
        Word.Origin keyword = Word.originOf(arm.getStart());
        if (switchOf(arm) == null) {
            context.problems.error(keyword.own(), arm.getStart().getText() + " is not inside a switch");
        }
        context.add(new Step.Label(label(arm), keyword.outer()));
    }

    void leave(LeaveContext leave) {
        String keyword = leave.getStart().getText();
        Target target = (keyword.equals("break") ? breaks : continues).peek();
        if (target == null) {
            context.problems.error(Word.span(leave), keyword + " is not inside a loop");
        } else {
            context.add(new Step.Goto(target.use(), Word.outerSpan(leave)));
        }
    }

    /** Whether a goto or a switch outside a statement leads into it. */
    boolean enter(StatementContext body) {
        Predicate<ParserRuleContext> outside =
                phrase -> phrase == null || !body.getSourceInterval().properlyContains(phrase.getSourceInterval());
        Set<String> labels = ParseTrees.all(body, LabelledContext.class).stream()
                .map(labelled -> labelled.NAME().getText())
                .collect(Collectors.toSet());
        return gotos.stream().anyMatch(jump -> labels.contains(jump.NAME().getText()) && outside.test(jump))
                || ParseTrees.all(body, CaseContext.class).stream()
                        .map(Jumps::switchOf)
                        .anyMatch(outside);
    }
}
