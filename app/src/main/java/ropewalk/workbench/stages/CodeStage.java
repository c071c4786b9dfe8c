package ropewalk.workbench.stages;

import java.util.List;
import java.util.Map;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.export.Target;
import ropewalk.workbench.model.CodeModel;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Places;
import ropewalk.workbench.model.Session;

/** The generated code, in any language that suits the program. */
final class CodeStage extends StagePane {
    CodeStage(Session session) {
        super(session, Phase.CODE);
        CodeModel model = new CodeModel(session, showing);
        LinkedListing listing = new LinkedListing(session, "code", model.code(), showing);
        ObservableValue<String> heading = session.document()
                .imperative()
                .flatMap(imperative -> imperative
                        ? session.regions()
                                .region()
                                .map(region ->
                                        region.map(shown -> " " + shown.scop().id()))
                        : session.program().nest().map(nest -> nest.map(shown -> " " + shown.id() + ", line")))
                .map(words -> words.orElse(""));
        heading.subscribe(listing::seek);
        model.code()
                .value()
                .map(code ->
                        List.of(code.name(), model.target().get(), model.plain().get()))
                .addListener((property, before, now) -> listing.seekInNext(heading.getValue()));

        Label name = new Label();
        name.getStyleClass().add("file-name");
        name.textProperty().bind(model.code().value().map(CodeModel.Code::name));
        name.setMinWidth(USE_PREF_SIZE);
        Label words = Controls.caption("");
        words.textProperty()
                .bind(session.document()
                        .imperative()
                        .map(imperative -> (imperative ? "" : "Every rank runs this, at any size. ")
                                + "Click a line for its source."));
        words.setMinWidth(0);
        Button copy = Controls.button(
                "",
                Feather.COPY,
                "Copy all of the code",
                () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, listing.text())));
        HBox targets = new HBox();
        session.document()
                .imperative()
                .subscribe(imperative -> targets.getChildren()
                        .setAll(Controls.oneOf(
                                Places.targets(imperative),
                                target -> imperative && target == Target.C ? "C + MPI" : target.title(),
                                model.target())));
        setTop(Controls.bar(
                targets, Controls.either("Optimised", "Plain", model.plain()), name, words, Controls.spring(), copy));
        setContent(listing);
        explain(model.code(), () -> "");
    }
}
