package ropewalk.grade;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one plan.
 *
 * @param figures null unless the plan is the student's own throughout and has run to its end
 * @param reasons why it fails, one for each fault
 */
public record Grade(@Nullable Figures figures, List<String> reasons) {
    static Grade refused(String reason) {
        return new Grade(null, List.of(reason));
    }

    public boolean passed() {
        return reasons.isEmpty();
    }
}
