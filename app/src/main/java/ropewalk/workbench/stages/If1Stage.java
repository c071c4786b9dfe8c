package ropewalk.workbench.stages;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.graph.NodeFigures;
import ropewalk.workbench.model.GraphModel;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;

/** The graph of one function, before or after optimisation. */
final class If1Stage extends StagePane {
    If1Stage(Session session) {
        super(session, Phase.IF1);
        GraphModel model = new GraphModel(session, showing);
        FigureView graph = figureView("if1-graph");
        graph.limitFit(0.9, 1.3);

        Label size = Controls.caption("");
        model.drawing().onValue(drawing -> {
            graph.show(drawing.figure());
            size.setText(Quantities.count(drawing.nodes(), "node"));
        });
        ObservableValue<String> function =
                model.drawing().value().map(GraphModel.Drawing::function).orElse("none");
        function.addListener((property, before, now) -> graph.fit());
        model.optimised().addListener((property, before, now) -> graph.fit());
        session.document().onOpen(graph::fit);
        setTop(Controls.bar(
                Controls.caption("Function"),
                Controls.chooser(
                        model.drawing()
                                .value()
                                .map(GraphModel.Drawing::functions)
                                .orElse(List.of()),
                        function,
                        name -> name,
                        model.function()::set),
                Controls.either("As written", "Optimised", model.optimised()),
                size,
                Controls.spring(),
                Controls.caption("Click a node to see its source")));
        Strip legend = new Strip(session);
        legend.show(width -> NodeFigures.legend());
        setContent(new BorderPane(graph, null, null, legend, null));
        explain(model.drawing(), () -> "This program has no functions.");
    }
}
