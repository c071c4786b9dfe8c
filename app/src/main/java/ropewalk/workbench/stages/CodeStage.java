package ropewalk.workbench.stages;

import java.util.Map;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Job;
import ropewalk.workbench.editor.Listing;
import ropewalk.workbench.editor.Syntax;
import ropewalk.workbench.model.Derived;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Request;
import ropewalk.workbench.model.Session;

/** The Java that every rank runs. */
final class CodeStage extends StagePane {
    CodeStage(Session session) {
        super(session, Phase.CODE);
        Derived<Request.Planned> planned = session.plan().planned();
        Derived<GeneratedProgram> code = new Derived<GeneratedProgram>(
                        session.workers(),
                        () -> planned.get()
                                .map(now -> () -> Job.of(now.compilation(), EngineKind.EMBEDDED)
                                        .program()),
                        planned.value())
                .onlyWhile(showing);
        Listing listing = new Listing(
                session.workers(), code.value().map(GeneratedProgram::text).orElse(""), Syntax.JAVA);
        listing.setId("code");
        session.program()
                .nest()
                .map(nest -> nest.map(shown -> "// " + shown.id() + ",").orElse(""))
                .subscribe(listing::seek);
        Label name = new Label();
        name.getStyleClass().add("file-name");
        name.textProperty().bind(code.value().map(program -> program.className() + ".java"));
        Button copy = Controls.button(
                "Copy",
                Feather.COPY,
                "Copy all of the code",
                () -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, listing.text())));
        setTop(Controls.bar(
                name,
                Controls.caption("Every rank runs this code, whatever the sizes and the number of ranks"),
                Controls.spring(),
                copy));
        setContent(listing);
        explain(code, () -> "");
    }
}
