package ropewalk.workbench.stages;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Spinner;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.fxmisc.richtext.CodeArea;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.choice.Transformation;
import ropewalk.instances.RegionPicture;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.transform.Transformed;
import ropewalk.viz.draw.Quantities;
import ropewalk.workbench.editor.Gutter;
import ropewalk.workbench.editor.Listing;
import ropewalk.workbench.editor.Syntax;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Judged;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.RegionModel;
import ropewalk.workbench.model.Selection;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.regions.InstanceModel;
import ropewalk.workbench.regions.RegionWork;
import ropewalk.workbench.regions.TransformModel;

/** The steps that can be taken at a statement, beside the text that the plan's steps have made. */
final class TransformStage extends StagePane {
    private static final int LARGEST_FACTOR = 9;

    TransformStage(Session session) {
        super(session, Phase.TRANSFORM);
        TransformModel model = new TransformModel(session, showing);
        Derived<Judged> judged = session.regions().judged();
        CardList steps = cardList("steps", subject -> model.take((TransformModel.Offer) subject));
        Stream.of(model.menu().value(), model.refused(), judged.value())
                .forEach(input -> input.subscribe(any -> steps.list(model.cards())));

        Label title = new Label();
        title.getStyleClass().add("heading");
        title.textProperty()
                .bind(judged.value()
                        .map(now -> now.steps() == 0
                                ? "As it is written"
                                : "After " + Quantities.count(now.steps(), "step")));
        Label words = Controls.caption("Steps go in the plan, not in your file.");
        words.setMinWidth(0);
        Spinner<Integer> factor = Controls.spinner(model.factor(), -LARGEST_FACTOR, LARGEST_FACTOR);
        Node skew = Controls.group(Controls.caption("Skew by"), factor);
        model.menu()
                .value()
                .map(menu ->
                        menu.offers().stream().anyMatch(offer -> offer.edit().kind() == Transformation.Kind.SKEW))
                .orElse(false)
                .subscribe(shown -> Controls.setShown(skew, shown));
        Button back =
                Controls.button("Take back", Feather.DELETE, "Remove the last step from the plan", model::takeBack);
        back.setId("take-back");
        back.getStyleClass().add(Styles.FLAT);
        back.disableProperty()
                .bind(judged.value().map(now -> now.program().edits().isEmpty()).orElse(true));
        setTop(Controls.bar(
                title,
                words,
                Controls.spring(),
                skew,
                back,
                Controls.history(session.plan().history())));
        InstanceModel instances = new InstanceModel(new RegionWork(session, showing), RegionPicture::asWritten);
        model.blameIn(instances);
        Node space = new InstancePane(session, "transformed-instances", instances);
        SplitPane split = new SplitPane(listing());
        split.setOrientation(Orientation.VERTICAL);
        split.setMinSize(0, 0);
        session.regions().region().map(Optional::isPresent).subscribe(any -> {
            split.getItems().remove(space);
            if (any) {
                split.getItems().add(space);
                split.setDividerPositions(0.42);
            }
        });
        setContent(new BorderPane(split, null, null, refusal(model), steps));
        explain(model.menu(), () -> "");
    }

    private Node listing() {
        RegionModel regions = session.regions();
        Selection selection = session.selection();
        ObservableValue<Source> source =
                regions.judged().value().map(now -> now.unit().source()).orElse(Span.NONE.source());
        Listing listing = new Listing(
                session.workers(), source.map(Source::text), source.map(shown -> Syntax.ofFile(shown.name())));
        listing.setId("transformed");
        CodeArea area = listing.area();
        Gutter gutter = new Gutter(selection);
        area.setParagraphGraphicFactory(gutter);
        Stream.of(regions.region(), regions.judged().value())
                .forEach(input -> input.subscribe(any -> regions.judged()
                        .get()
                        .ifPresent(now -> gutter.mark(
                                now.program(),
                                span -> Optional.of(span)
                                        .filter(own ->
                                                own.source().equals(now.unit().source())),
                                regions.region()
                                        .getValue()
                                        .map(region -> region.scop().id())
                                        .orElse(""),
                                List.of()))));
        Runnable pick = () -> regions.selectAt(
                source.getValue(),
                Math.min(area.getCaretPosition(), source.getValue().text().length()));
        area.setOnMouseClicked(event -> pick.run());
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) {
                pick.run();
            }
        });
        Stream.of(selection.highlights(), selection.culprits(), showing)
                .forEach(input -> input.subscribe(any -> {
                    if (showing.get()) {
                        listing.overlay(text -> List.of(
                                pieces(selection.highlights().get().spans(), text, "picked"),
                                pieces(selection.culprits().get(), text, "culprit")));
                        Stream.concat(
                                        selection.culprits().get().stream(),
                                        selection.highlights().get().spans().stream())
                                .filter(span -> span.source().equals(source.getValue()))
                                .findFirst()
                                .ifPresent(span -> listing.keepInSight(span.line()));
                    }
                }));
        regions.region()
                .map(region -> region.map(shown -> shown.scop().span().line()))
                .subscribe(line -> line.ifPresent(listing::keepInSight));
        return listing;
    }

    private static List<Syntax.Piece> pieces(List<Span> spans, String text, String style) {
        return spans.stream()
                .filter(span -> span.source().text().equals(text))
                .map(span -> new Syntax.Piece(span.start(), span.end(), style))
                .toList();
    }

    private static Node refusal(TransformModel model) {
        ObservableValue<Optional<Transformed.Refused>> refused =
                model.refused().map(offer -> offer.flatMap(TransformModel.Offer::refusal));
        Label reason = Controls.refusal(refused.map(now -> now.map(
                        found -> "Refused: " + found.reason().replace('\n', ' ') + ".")
                .orElse("")));
        reason.setMinHeight(USE_PREF_SIZE);
        HBox.setHgrow(reason, Priority.ALWAYS);
        Button trust = Controls.button(
                "Take my word",
                Feather.CHECK,
                "Vouch that the pointers do not overlap and that flattened rows stay within their length. If that is untrue, the results will be wrong.",
                model::trust);
        trust.setId("trust");
        HBox row = Controls.group(reason, trust, Controls.button("", Feather.X, "Close", model::dismiss));
        row.getStyleClass().add("refused-step");
        refused.subscribe(now -> {
            Controls.setShown(row, now.isPresent());
            Controls.setShown(
                    trust, now.filter(Transformed.Refused::trustWouldDo).isPresent());
        });
        return row;
    }
}
