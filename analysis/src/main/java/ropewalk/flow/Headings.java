package ropewalk.flow;

import java.util.List;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.procedure.Wording;

/** A step in one line, without the steps inside it, for graphs, listings and messages. */
public final class Headings {
    private Headings() {}

    public static String of(Step step, Unit unit) {
        List<String> held = Steps.expressions(step).stream()
                .map(expression -> Wording.of(expression, unit))
                .toList();
        if (step instanceof Step.Assign) {
            return held.get(0) + " = " + held.get(1);
        } else if (step instanceof Step.If) {
            return "if " + held.get(0);
        } else if (step instanceof Step.While) {
            return "while " + held.get(0);
        } else if (step instanceof Step.Count loop) {
            return "for " + loop.counter() + " = " + held.get(0) + " to " + held.get(1)
                    + (held.get(2).equals("1") ? "" : " by " + held.get(2));
        } else if (step instanceof Step.Call call) {
            return "call " + call.procedure() + "(" + String.join(", ", held) + ")";
        } else if (step instanceof Step.Goto jump) {
            return "goto " + shown(jump.label());
        } else if (step instanceof Step.Label label) {
            return shown(label.name()) + ":";
        } else if (step instanceof Step.Declare declare) {
            return "declare " + declare.variable();
        } else if (step instanceof Step.Opaque opaque) {
            return opaque.cause();
        }
        String word = step instanceof Step.Print
                ? "print"
                : step instanceof Step.Return ? "return" : step instanceof Step.Stop ? "stop" : "region";
        return (word + " " + String.join(", ", held)).strip();
    }

    private static String shown(String label) {
        return label.replaceFirst("^\\.", "");
    }
}
