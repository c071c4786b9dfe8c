package ropewalk.lesson;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.choice.Choices;
import ropewalk.schedule.Strategy;
import ropewalk.source.CompileError;

/** What a question wants, and how an answer is judged. */
public sealed interface Task {
    /** One of several options. */
    record Choice(List<Option> options) implements Task {
        /** The reply is what a student who picks this option is told. */
        public record Option(Phrase text, boolean right, Phrase reply) {}

        public Verdict check(int picked) {
            Option option = options.get(picked);
            return new Verdict(option.right() ? Verdict.Outcome.RIGHT : Verdict.Outcome.WRONG, option.reply());
        }

        public int answer() {
            return IntStream.range(0, options.size())
                    .filter(index -> options.get(index).right())
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** A number or a matrix, which the student types. */
    final class Typed implements Task {
        private final Value expected;

        Typed(Value expected) {
            this.expected = expected;
        }

        /** How to write an answer. */
        public String form() {
            if (expected instanceof Value.Amount) {
                return "a number";
            }
            return expected instanceof Value.Tuple ? "as in 3, -4" : "as in 1 2; 3 4";
        }

        public Verdict check(String text) {
            try {
                return expected.faultOf(expected.read(text)).map(Verdict::wrong).orElse(Verdict.RIGHT);
            } catch (IllegalArgumentException e) {
                return Verdict.unreadable("This cannot be read: " + e.getMessage() + ".");
            }
        }

        public String answer() {
            return expected.toString();
        }
    }

    /** A plan that meets some conditions, which the student makes in the workbench. */
    final class Goal implements Task {
        private final Scene scene;
        private final List<Entry> conditions;
        private final Choices answer;

        Goal(Scene scene, List<Entry> conditions, Choices answer) {
            this.scene = scene;
            this.conditions = conditions;
            this.answer = answer;
        }

        /** Slow. Judges choices on the step's own program, ranks and size, whatever the student has made of those. */
        public Verdict check(Choices choices) {
            Scene planned = scene.with(choices);
            if (planned.isImperative()) {
                if (!choices.regions().edits().isEmpty()) {
                    return Verdict.unreadable(
                            "Take your transformations back: this step is checked on the program as it is written.");
                } else if (planned.region().pins().wishes(false).strategy() == Strategy.AUTO) {
                    return Verdict.unreadable(
                            "Choose a schedule yourself: pick one in Schedule, or type the sizes of a tile.");
                }
            } else if (!planned.compilation().resolution().stale().isEmpty()) {
                return Verdict.unreadable("This step is checked on "
                        + scene.view().ranks() + " ranks, where "
                        + planned.compilation().resolution().stale().get(0).message() + ".");
            } else if (planned.pins().matrix() == null) {
                return Verdict.unreadable("Choose a C yourself: pick a leaf in Decompose, or type one.");
            }
            try {
                String shortfalls = shortfalls(planned);
                return shortfalls.isEmpty() ? Verdict.RIGHT : Verdict.wrong("Your plan gives " + shortfalls + ".");
            } catch (CompileError e) {
                return Verdict.wrong(
                        "Under your plan, " + e.diagnostics().get(0).message() + ".");
            }
        }

        /** One plan that passes. */
        public Choices answer() {
            return answer;
        }

        String shortfalls(Scene planned) {
            return conditions.stream()
                    .map(condition -> Comparison.of(condition, planned))
                    .filter(comparison -> !comparison.holds())
                    .map(Comparison::shortfall)
                    .collect(Collectors.joining("; "));
        }
    }
}
