package ropewalk.lesson;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/** Turns the entries of a {@code question} block into a question, and makes sure that it can be answered. */
final class QuestionReader {
    private static final List<String> KEYS = List.of(
            "ask", "answer", "right", "wrong", "option", "when", "reply", "goal", "solution", "hint", "because");
    private static final Set<String> OPTIONS = Set.of("right", "wrong", "option");

    private final List<Entry> entries;
    private final Span fence;
    private final Scene scene;
    private final Inlines inlines;

    QuestionReader(List<Entry> entries, Span fence, Scene scene, Inlines inlines) {
        this.entries = entries;
        this.fence = fence;
        this.scene = scene;
        this.inlines = inlines;
    }

    Question read() {
        for (Entry entry : entries) {
            if (!KEYS.contains(entry.key())) {
                throw entry.mistake("'" + entry.key() + "' is not one of " + String.join(", ", KEYS));
            }
        }
        return new Question(
                inlines.of(required("ask")),
                task(),
                all("hint").stream().map(inlines::of).toList(),
                single("because").map(inlines::of).orElse(Phrase.EMPTY));
    }

    private Task task() {
        List<Task.Choice.Option> options = options();
        List<Task> tasks = new ArrayList<>();
        single("answer").ifPresent(answer -> tasks.add(typed(answer)));
        if (!options.isEmpty()) {
            tasks.add(choice(options));
        }
        if (!all("goal").isEmpty() || !all("solution").isEmpty()) {
            tasks.add(goal());
        }
        if (tasks.size() != 1) {
            throw new CompileError(fence, "a question has either an answer, or options, or goals");
        }
        return tasks.get(0);
    }

    private Task typed(Entry answer) {
        String text = answer.value();
        Value value = Character.isLetter(text.charAt(0))
                ? Measures.of(text, scene, answer.line())
                : Entry.blaming(answer.line(), () -> Value.constant(text));
        if (value instanceof Value.Words) {
            throw answer.mistake("only numbers and matrices are typed: ask for this with 'option' and 'when'");
        }
        return new Task.Typed(value);
    }

    private List<Task.Choice.Option> options() {
        List<Task.Choice.Option> options = new ArrayList<>();
        for (int k = 0; k < entries.size(); k++) {
            Entry entry = entries.get(k);
            if (OPTIONS.contains(entry.key())) {
                boolean right = entry.key().equals("right");
                if (entry.key().equals("option")) {
                    Entry condition = at(++k, "when")
                            .orElseThrow(() -> entry.mistake("an option is followed by 'when: CONDITION'"));
                    right = Comparison.of(condition, scene).holds();
                }
                Optional<Entry> reply = at(k + 1, "reply");
                k += reply.isPresent() ? 1 : 0;
                options.add(new Task.Choice.Option(
                        inlines.of(entry), right, reply.map(inlines::of).orElse(Phrase.EMPTY)));
            } else if (entry.key().equals("when") || entry.key().equals("reply")) {
                throw entry.mistake("'" + entry.key() + "' belongs directly after an option");
            }
        }
        return options;
    }

    private Task choice(List<Task.Choice.Option> options) {
        long right = options.stream().filter(Task.Choice.Option::right).count();
        if (right != 1 || options.size() < 2) {
            throw new CompileError(
                    fence,
                    "a choice needs one right option and some wrong ones, and here " + right + " of " + options.size()
                            + " are right");
        }
        return new Task.Choice(options);
    }

    private Task goal() {
        Entry solution = required("solution");
        if (all("goal").isEmpty()) {
            throw solution.mistake("a solution needs a 'goal' to meet");
        }
        Scene solved = Scenery.changed(scene, Entry.ofPhrase(solution.value(), solution.line()));
        Task.Goal goal = new Task.Goal(scene, all("goal"), solved.view().choices());
        // This reports a goal that cannot be read at its own line.
        goal.shortfalls(solved);
        Verdict verdict = goal.check(goal.answer());
        if (!verdict.isRight()) {
            throw solution.mistake(
                    "this solution does not pass. " + verdict.remark().plain());
        } else if (goal.check(scene.view().choices()).isRight()) {
            throw new CompileError(fence, "the step's own view already meets these goals");
        }
        return goal;
    }

    private Optional<Entry> at(int index, String key) {
        return entries.stream()
                .skip(index)
                .findFirst()
                .filter(entry -> entry.key().equals(key));
    }

    private List<Entry> all(String key) {
        return entries.stream().filter(entry -> entry.key().equals(key)).toList();
    }

    private Optional<Entry> single(String key) {
        List<Entry> found = all(key);
        if (found.size() > 1) {
            throw found.get(1).mistake("a question has only one '" + key + "'");
        }
        return found.stream().findFirst();
    }

    private Entry required(String key) {
        return single(key).orElseThrow(() -> new CompileError(fence, "this question has no '" + key + "'"));
    }
}
