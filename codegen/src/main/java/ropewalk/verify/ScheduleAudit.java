package ropewalk.verify;

import java.util.ArrayList;
import java.util.List;
import ropewalk.audit.ScheduleChecker;
import ropewalk.schedule.Attempt;

/** Has the schedule checker look at each region of a program. */
public final class ScheduleAudit {
    private static final long MOST_INSTANCES = 40_000;

    private ScheduleAudit() {}

    public static Verdict of(List<Attempt.Scheduled> schedules, boolean regroup) {
        List<String> unchecked = new ArrayList<>();
        for (Attempt.Scheduled scheduled : schedules) {
            ScheduleChecker.Audit audit =
                    ScheduleChecker.audit(scheduled.scop(), scheduled.tree(), MOST_INSTANCES, regroup);
            if (audit.fault().isPresent()) {
                return new Verdict(
                        false,
                        "the schedule of " + scheduled.scop().id() + " is wrong: "
                                + audit.fault().get());
            } else if (audit.sizes().isEmpty()) {
                unchecked.add(scheduled.scop().id());
            }
        }
        return new Verdict(
                true,
                unchecked.isEmpty()
                        ? "at small sizes, each schedule runs every instance once and keeps every dependence"
                        : "the schedule of " + String.join(", ", unchecked)
                                + " has too many instances to check one by one");
    }
}
