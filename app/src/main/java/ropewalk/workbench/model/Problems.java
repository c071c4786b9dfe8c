package ropewalk.workbench.model;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import ropewalk.source.Diagnostic;

/** Everything that is wrong or worth a note: in the source, in the plan, and in the last run. */
public final class Problems {
    private final ObservableValue<List<Diagnostic>> all;

    Problems(ProgramModel program, PlanModel plan, RunModel run) {
        all = Bindings.createObjectBinding(
                () -> plan.failure()
                        .map(Failures::diagnose)
                        .map(errors -> Stream.concat(errors.stream(), program.flags().hint().stream())
                                .toList())
                        .orElseGet(() -> Stream.of(
                                        run.fault().get().stream().map(plan.regions()::asWritten),
                                        plan.planned().get().stream().flatMap(planned -> planned.problems().stream()),
                                        plan.regions().judged().get().stream()
                                                .flatMap(judged -> judged.problems().stream()))
                                .flatMap(part -> part)
                                .sorted(Comparator.comparing(Diagnostic::severity))
                                .toList()),
                program.written().failure(),
                plan.regions().judged().failure(),
                plan.regions().judged().value(),
                program.linked().failure(),
                program.analysed().failure(),
                plan.planned().failure(),
                plan.planned().value(),
                run.fault());
    }

    /** The gravest first. */
    public ObservableValue<List<Diagnostic>> all() {
        return all;
    }

    /** The first error or, if there is none, the first warning. */
    public Optional<Diagnostic> gravest() {
        return all.getValue().stream()
                .filter(problem -> problem.severity() != Diagnostic.Severity.NOTE)
                .findFirst();
    }
}
