package ropewalk.lesson;

import java.util.List;

/** A lesson with every figure and answer worked out. */
public record Lesson(String title, List<Step> steps) {
    /** One page, and what the workbench shows beside it. */
    public record Step(String title, View view, List<Block> blocks) {
        public List<Question> questions() {
            return blocks.stream()
                    .filter(Question.class::isInstance)
                    .map(Question.class::cast)
                    .toList();
        }
    }

    public List<Question> questions() {
        return steps.stream().flatMap(step -> step.questions().stream()).toList();
    }
}
