package ropewalk.workbench.stages;

import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import ropewalk.procedure.Procedure;
import ropewalk.viz.control.FigureView;
import ropewalk.viz.draw.Subject;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.regions.FlowModel;

/** The flow graph of a routine with the entries and exits of the selection, the call graph, or SSA form. */
final class FlowStage extends StagePane {
    FlowStage(Session session) {
        super(session, Phase.FLOW);
        FlowModel model = new FlowModel(session, showing);
        FigureView view = figureView("flow");
        view.limitFit(0.85, 1.2);
        view.addOverview();
        model.drawing().onValue(drawing -> view.show(drawing.figure()));
        Stream.of(model.view(), model.procedure().map(shown -> shown.map(Procedure::name)))
                .forEach(input -> input.subscribe(view::fit));
        session.selection().span().subscribe(span -> view.keepInSight(new Subject.Code(span)));
        MenuButton routine = Controls.chooser(
                session.regions()
                        .judged()
                        .value()
                        .map(any -> model.procedures())
                        .orElse(List.of()),
                model.procedure().map(shown -> shown.map(Procedure::name).orElse("none")),
                Procedure::name,
                model::choose);
        routine.setId("routine");
        model.view().subscribe(shown -> Controls.setShown(routine, shown != FlowModel.View.CALLS));
        Label words = Controls.caption("");
        words.setId("flow-words");
        words.setMinWidth(0);
        words.textProperty().bind(model.drawing().value().map(FlowModel.Drawing::words));
        setTop(Controls.bar(
                Controls.oneOf(
                        List.of(FlowModel.View.values()),
                        shown -> switch (shown) {
                            case FLOW -> "Flow graph";
                            case CALLS -> "Calls";
                            case SSA -> "SSA";
                        },
                        model.view()),
                routine,
                words));
        setContent(view);
        explain(model.drawing(), () -> "This file defines no routine.");
    }
}
