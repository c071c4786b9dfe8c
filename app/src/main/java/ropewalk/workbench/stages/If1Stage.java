package ropewalk.workbench.stages;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.graph.GraphNode;
import ropewalk.viz.graph.NodeFigures;
import ropewalk.workbench.model.GraphModel;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;

/** The graph of one function, before or after optimisation. */
final class If1Stage extends StagePane {
    private final GraphModel model;
    private final FigureView graph;

    /** What to bring into sight, as soon as a drawing has it. */
    private Optional<Subject> sought = Optional.empty();

    private String drawn = "";

    If1Stage(Session session) {
        super(session, Phase.IF1);
        model = new GraphModel(session, showing);
        graph = new FigureView(session.preferences().theme());
        graph.setId("if1-graph");
        graph.limitFit(0.9, 1.3);
        graph.addOverview();
        graph.setOnPick(subject -> {
            model.pick(subject);
            sought = Optional.of(subject).filter(GraphNode.Fold.class::isInstance);
            if (subject instanceof Subject.Code) {
                followSelection(true);
            }
        });
        ObservableValue<String> function =
                model.drawing().value().map(GraphModel.Drawing::function).orElse("none");
        function.addListener((property, before, now) -> graph.fit());
        model.optimised().addListener((property, before, now) -> graph.fit());
        session.document().onOpen(graph::fit);
        Label size = Controls.caption("");
        model.drawing().onValue(drawing -> {
            boolean first = !drawing.function().equals(drawn);
            drawn = drawing.function();
            graph.show(drawing.figure());
            size.setText(Quantities.count(drawing.graph().allNodes().size(), "node"));
            seek(sought.or(() -> model.selected().stream().filter(node -> first).findFirst()));
        });
        session.selection()
                .highlights()
                .addListener((property, before, now) -> followSelection(!graph.isHover() && !graph.isFocused()));
        showing.addListener((property, before, now) -> Platform.runLater(() -> followSelection(true)));
        MenuButton functions = Controls.chooser(
                model.drawing().value().map(GraphModel.Drawing::functions).orElse(List.of()),
                function,
                name -> name,
                model.function()::set);
        functions.setTooltip(Controls.tip("The function whose graph is drawn"));
        setTop(Controls.bar(
                functions,
                Controls.either("As written", "Optimised", model.optimised()),
                foldButton(),
                Controls.button("", Feather.MAXIMIZE, "Fit the whole graph into the view (0)", graph::fitAll),
                Controls.spring(),
                search()));
        Strip legend = new Strip(session);
        legend.show(width -> NodeFigures.legend());
        Label working = Controls.caption("Laying out…");
        working.visibleProperty().bind(model.drawing().busy());
        HBox.setHgrow(legend, Priority.ALWAYS);
        HBox footer = new HBox(size, legend, working);
        footer.setAlignment(Pos.CENTER);
        footer.setPadding(new Insets(0, 12, 0, 12));
        setContent(new BorderPane(graph, null, null, footer, null));
        explain(model.drawing(), () -> "This program has no functions.");
    }

    private Node foldButton() {
        Button fold = Controls.button("Fold all", Feather.LAYERS, "Fold or unfold every compound node", () -> {
            model.foldOrUnfoldAll();
            graph.fit();
        });
        fold.setId("fold-all");
        fold.textProperty().bind(model.anyFolded().map(any -> any ? "Unfold all" : "Fold all"));
        return fold;
    }

    private Node search() {
        TextField field = new TextField();
        field.setId("if1-search");
        field.setPromptText("Find a node or a name");
        field.setTooltip(
                Controls.tip(
                        "An operation, or the name, type or literal of an input. Enter goes to the next match, Shift+Enter to the previous."));
        field.textProperty().bindBidirectional(model.search());
        field.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                model.nextMatch(event.isShiftDown() ? -1 : 1);
            }
        });
        Label count = Controls.caption("");
        count.setId("if1-matches");
        ObservableValue<Optional<GraphNode>> match = model.match();
        Stream.of(match, model.search())
                .forEach(input -> input.addListener((property, before, now) -> {
                    count.setText(model.matchCount());
                    seek(match.getValue().map(Subject.class::cast));
                }));
        HBox box = new HBox(8, count, field);
        box.setAlignment(Pos.CENTER);
        return box;
    }

    private void followSelection(boolean move) {
        if (showing.get()) {
            seek(model.selected().stream()
                    .filter(node -> move)
                    .<Subject>map(node -> node)
                    .findFirst());
        }
    }

    private void seek(Optional<Subject> subject) {
        graph.highlightsProperty().set(model.highlights());
        Optional<Mark.Target> target = model.drawing().get().stream()
                .flatMap(drawing -> drawing.targets().stream())
                .filter(one -> subject.equals(Optional.of(one.subject())))
                .findFirst();
        sought = subject.filter(any -> target.isEmpty());
        target.ifPresent(graph::reveal);
    }
}
