package ropewalk.workbench.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.export.Target;
import ropewalk.launch.EngineKind;
import ropewalk.scale.Scaling;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;
import ropewalk.trace.Timeline;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.trace.TimelineFigure;

/** The models behind the timeline, the scaling plot, the export and the clusters' form. */
class RunningTest {
    @TempDir
    Path folder;

    @Test
    void aMessageOfATracedRunSelectsItsReference() {
        try (Desk desk = new Desk(folder)) {
            TimelineModel model = new TimelineModel(desk.session);
            desk.session.run().start();
            desk.runUntil(() ->
                    !desk.session.run().busy().get() && !desk.session.plan().isBusy());
            Timeline timeline = model.timeline().getValue().orElseThrow();
            TimelineFigure.of(timeline, model.window().get(), Highlights.NONE, 700, 300).targets().stream()
                    .map(Mark.Target::subject)
                    .filter(subject -> subject instanceof Subject.Message message
                            && message.causes().stream()
                                    .anyMatch(span -> span.text().startsWith("x[")))
                    .findFirst()
                    .ifPresent(model::pick);
            assertThat(desk.session.selection().span().get().text()).startsWith("x[");
        }
    }

    @ParameterizedTest
    @CsvSource({"JAVA, MPJ", "C, EMBEDDED"})
    void runsOnThisComputerUnderMpjAndMpirun(Target target, EngineKind engine) {
        OutsideProgram.require(
                "MPJ Express and Open MPI", EngineKind.MPJ.isInstalled() && Finished.canRun("bash", "mpicc", "mpirun"));
        try (Desk desk = new Desk(folder)) {
            desk.session.places().target().set(target);
            desk.session.places().place().set(new Place.Local(engine));
            RunModel run = desk.session.run();
            run.start();
            desk.runUntil(() -> !run.busy().get());
            RunModel.Result result = run.result()
                    .get()
                    .orElseThrow(() -> new AssertionError(run.status().get()));
            assertThat(result.predicted()).contains(result.record().measured());
            assertThat(result.timeline().orElseThrow().lanes()).hasSize(4);
        }
    }

    @ParameterizedTest
    @CsvSource({"JAVA, /java", "OPENMP, /program-"})
    void stopEndsAnEndlessKernel(Target target, String runner) throws Exception {
        OutsideProgram.require("gfortran", target == Target.JAVA || Finished.canRun("gfortran"));
        try (Desk desk = new Desk(folder)) {
            desk.open(Files.writeString(
                    folder.resolve("endless.f90"),
                    "subroutine f(a)\nreal a\n10 a = a + 1\nif (a == a) goto 10\nend\n"));
            desk.session.places().target().set(target);
            List<ProcessHandle> others = ProcessHandle.current().children().toList();
            RunModel run = desk.session.run();
            run.start();
            Optional<ProcessHandle> kernel = Optional.empty();
            while (kernel.isEmpty() && run.running().get()) {
                Thread.sleep(50);
                desk.runUntil(() -> true);
                kernel = ProcessHandle.current()
                        .children()
                        .filter(child -> !others.contains(child)
                                && child.info().command().orElse("").contains(runner))
                        .findAny();
            }
            run.stop();

            assertThat(run.status().get()).as(run.output().text().get()).isEqualTo("The run was stopped.");
            assertThat(kernel.orElseThrow().onExit()).succeedsWithin(2, TimeUnit.MINUTES);
        }
    }

    @ParameterizedTest
    @CsvSource({"C, jacobi.c", "C_LIBRARY, jacobi.h", "SISAL, .if1"})
    void everyFormIsExported(ProjectExport.Form form, String fileEnding) {
        try (Desk desk = new Desk(folder)) {
            ProjectExport export = new ProjectExport(desk.session);
            export.form().set(form);
            export.folder().set(folder.resolve("out").toString());
            export.export();
            desk.runUntil(() -> export.outcome().get().state() != ProjectExport.State.WORKING);
            assertThat(folder.resolve("out"))
                    .as(export.outcome().get().text())
                    .isDirectoryRecursivelyContaining(file -> file.toString().endsWith(fileEnding));
        }
    }

    @Test
    void aScalingRunHasAPointForEachCount() {
        try (Desk desk = new Desk(folder)) {
            ScalingModel scaling = desk.session.run().scaling();
            scaling.counts().set("2, 1");
            scaling.repeats().set(1);
            scaling.generated().set(false);
            scaling.start();
            desk.runUntil(() -> !scaling.running().get());
            assertThat(scaling.curve().get().orElseThrow().scaling().points())
                    .extracting(Scaling.Point::ranks)
                    .containsExactly(1, 2);
            assertThat(scaling.outdated().get()).isFalse();
            desk.session.document().input().set("3");
            assertThat(scaling.outdated().get()).isTrue();
        }
    }

    @Test
    void anExportReplacesAFileOnlyWhenAsked() throws IOException {
        try (Desk desk = new Desk(folder)) {
            Path readme = Files.writeString(folder.resolve("README.md"), "mine");
            ProjectExport export = new ProjectExport(desk.session);
            export.folder().set(folder.toString());
            export.export();
            desk.runUntil(() -> export.outcome().get().state() != ProjectExport.State.WORKING);
            assertThat(export.outcome().get().conflicts()).containsExactly("README.md");
            assertThat(readme).hasContent("mine");
            export.replace();
            desk.runUntil(() -> export.outcome().get().state() != ProjectExport.State.WORKING);
            assertThat(readme).content().contains("run.sh");
        }
    }

    @Test
    void aSecondProfileOfOneNameIsRefusedAndItsDraftKept() throws IOException {
        try (Desk desk = new Desk(folder)) {
            ProfileEditor editor = new ProfileEditor(desk.session);
            assertThat(editor.current().get().problems().getValue()).containsOnlyKeys(ProfileField.HOSTS);
            for (String host : List.of("alpha", "beta")) {
                editor.add();
                editor.current().get().text(ProfileField.NAME).set("pair");
                editor.current().get().text(ProfileField.HOSTS).set(host);
                editor.save();
                desk.runUntil(() -> !editor.saving().get());
            }
            assertThat(editor.failure().get()).contains("already");
            assertThat(editor.unsaved()).containsExactly("pair");
            assertThat(desk.session.places().clusters().profiles().load("pair").destination())
                    .isEqualTo("alpha");
        }
    }
}
