package ropewalk.verify;

import java.util.ArrayList;
import java.util.List;
import ropewalk.audit.ScheduleChecker;
import ropewalk.runtime.DeepStack;
import ropewalk.schedule.Attempt;

/** Has the schedule checker look at each region of a program. */
public final class ScheduleAudit {
    private static final long MOST_INSTANCES = 40_000;

    private ScheduleAudit() {}

    public static Verdict of(List<Attempt.Scheduled> schedules, boolean regroup) {
        List<String> unchecked = new ArrayList<>();
        List<ScheduleChecker.Audit> audits = schedules.parallelStream()
                .map(one ->
                        DeepStack.call(() -> ScheduleChecker.audit(one.scop(), one.tree(), MOST_INSTANCES, regroup)))
                .toList();
        for (int region = 0; region < audits.size(); region++) {
            Attempt.Scheduled scheduled = schedules.get(region);
            ScheduleChecker.Audit audit = audits.get(region);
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
