package ropewalk.workbench.model;

import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.files.SafeFiles;
import ropewalk.nest.Nest;
import ropewalk.source.Span;
import ropewalk.trace.ChromeTrace;
import ropewalk.trace.Timeline;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.trace.TimeWindow;

/** The last run's timeline, the part of it on show, and where a click on it leads. */
public final class TimelineModel {
    private final Session session;
    private final ObservableValue<Optional<Timeline>> timeline;
    private final ObjectProperty<TimeWindow> window = new SimpleObjectProperty<>(TimeWindow.whole(0));

    public TimelineModel(Session session) {
        this.session = session;
        timeline = session.run().result().map(result -> result.flatMap(RunModel.Result::timeline));
        timeline.subscribe(now -> showAll());
    }

    public ObservableValue<Optional<Timeline>> timeline() {
        return timeline;
    }

    public ReadOnlyObjectProperty<TimeWindow> window() {
        return window;
    }

    public void zoom(double factor, double about) {
        window.set(window.get().zoomed(factor, about));
    }

    public void pan(double share) {
        window.set(window.get().panned(share));
    }

    public void showAll() {
        window.set(TimeWindow.whole(timeline.getValue().map(Timeline::end).orElse(0L)));
    }

    /** A message turns every stage to the nest that needs it, and selects the references that do. */
    public void pick(Subject subject) {
        if (subject instanceof Subject.Message message) {
            session.program().nests().stream()
                    .filter(nest -> message.causes().stream().anyMatch(cause -> holds(nest, cause)))
                    .findFirst()
                    .ifPresent(nest -> session.selection().nest().set(nest.id()));
        }
        session.selection().pick(subject);
    }

    private static boolean holds(Nest nest, Span cause) {
        return nest.span().contains(cause)
                || nest.references().stream().anyMatch(read -> read.span().equals(cause));
    }

    /** Asks for a file, and writes the whole trace there for Perfetto. */
    public void saveTrace(Prompts prompts) {
        Document document = session.document();
        String title = document.name();
        timeline.getValue()
                .ifPresent(traced -> prompts.chooseFileToSave(Document.stem(title) + "-trace.json", document.file())
                        .ifPresent(file -> session.workers()
                                .submit(
                                        () -> {
                                            SafeFiles.replace(file, ChromeTrace.of(traced, title));
                                            return file;
                                        },
                                        written -> {},
                                        failure -> prompts.report(
                                                "Cannot save " + file.getFileName(), Failures.describe(failure)))));
    }
}
