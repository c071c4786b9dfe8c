package ropewalk.workbench.stages;

import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Subject;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Failures;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;

/** A stage: a bar of controls over its pictures, or over a sentence that says why there are none. */
abstract class StagePane extends BorderPane {
    static final String NO_NEST = "This program has no forall that can be distributed, so it runs sequentially.";

    static final String NO_REGION =
            "This program has no loop with affine bounds and one entry, so it runs sequentially. Problems names the causes.";

    final Session session;
    final BooleanBinding showing;
    private final Label notice = new Label();
    private final StackPane body = new StackPane();

    StagePane(Session session, Phase phase) {
        this.session = session;
        showing = session.selection().phase().isEqualTo(phase);
        setId(phase.name().toLowerCase(Locale.ROOT) + "-stage");
        visibleProperty().bind(showing);
        managedProperty().bind(showing);
        setMinSize(0, 0);
        notice.getStyleClass().add("notice");
        notice.setWrapText(true);
        notice.setMaxSize(Double.MAX_VALUE, Double.MAX_VALUE);
        notice.visibleProperty().bind(notice.textProperty().isNotEmpty());
        body.setMinSize(0, 0);
        setCenter(body);
    }

    final void setContent(Node content) {
        body.getChildren().setAll(content, notice);
    }

    /** Covers the content with the reason why a result failed, or with {@code absent} while there is none. */
    final void explain(Derived<?> result, Supplier<String> absent) {
        notice.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> {
                            boolean working = session.plan().busy().get();
                            Throwable failure = result.failure().get();
                            if (failure != null) {
                                return "This cannot be shown: " + Failures.describe(failure) + ".";
                            }
                            if (result.get().isPresent()) {
                                return "";
                            }
                            if (result.busy().get() || working) {
                                return "Working…";
                            }
                            return !session.plan().hasResult()
                                    ? "This stage appears once the program has no errors."
                                    : absent.get();
                        },
                        result.value(),
                        result.failure(),
                        result.busy(),
                        session.plan().busy()));
    }

    final void explainWithoutRegion(Derived<?> result) {
        explain(result, () -> NO_REGION);
    }

    /** Undo and redo, which in a narrow stage leave their room to the other controls. */
    final Node history() {
        Node buttons = Controls.history(session.plan().history());
        widthProperty().subscribe(width -> Controls.setShown(buttons, width.doubleValue() > 760));
        return buttons;
    }

    /** A list to the left of a picture. */
    final CardList cardList(String id, Consumer<Subject> onPick) {
        CardList list = new CardList(session, id, onPick);
        list.prefWidthProperty().bind(Bindings.max(240, widthProperty().multiply(0.37)));
        return list;
    }

    final void explainWithoutNest(Derived<?> result) {
        explain(result, () -> NO_NEST);
    }

    /** A view whose picks go to the common selection. */
    final FigureView figureView(String id) {
        FigureView view = new FigureView(session.preferences().theme());
        view.setId(id);
        view.setOnPick(session.selection()::pick);
        view.highlightsProperty().bind(session.selection().highlights());
        return view;
    }
}
