package ropewalk.workbench;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Locale;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Spinner;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import ropewalk.export.Target;
import ropewalk.nest.Nest;
import ropewalk.workbench.model.Phase;
import ropewalk.workbench.model.Place;
import ropewalk.workbench.model.Places;
import ropewalk.workbench.model.PlanModel;
import ropewalk.workbench.model.ProgramModel;
import ropewalk.workbench.model.RegionModel;
import ropewalk.workbench.model.RunModel;
import ropewalk.workbench.model.Session;
import ropewalk.workbench.stages.Controls;
import ropewalk.workbench.stages.SizeField;

/** The two bars at the top of the window. */
final class Bars {
    /** Below this, the nine stages of an imperative program stand without them. */
    private static final double WIDTH_FOR_CHEVRONS = 1250;

    private Bars() {}

    /** The menus, and how and where to run. */
    static Node top(Session session, MenuBar menus) {
        RunModel run = session.run();
        Spinner<Integer> ranks = Controls.spinner(session.plan().ranks(), 1, PlanModel.MOST_RANKS);
        ranks.setId("ranks");
        ranks.disableProperty().bind(session.plan().answersHidden());
        Places places = session.places();
        MenuButton target = Controls.chooser(
                session.document().imperative().map(Places::targets),
                places.target().map(Target::title),
                Target::title,
                places.target()::set);
        target.setId("target");
        MenuButton place =
                Controls.chooser(places.options(), places.place().map(Place::title), Place::title, places.place()::set);
        place.setId("place");
        Button start = Controls.button("Run", Feather.PLAY, "Run on the ranks (F5)", run::start);
        start.setId("run");
        start.getStyleClass().add(Styles.SUCCESS);
        start.disableProperty().bind(run.busy());
        Button stop = Controls.button("Stop", Feather.SQUARE, "Stop the run (Shift+F5)", run::stop);
        stop.setId("stop");
        stop.disableProperty().bind(run.busy().not());
        Button theme = Controls.button("", Feather.MOON, "Light or dark", session.preferences()::switchTheme);
        theme.setId("theme");
        Label workers = Controls.caption("");
        workers.textProperty().bind(places.target().map(chosen -> chosen.sharesMemory() ? "Threads" : "Ranks"));
        HBox bar = new HBox(
                menus,
                Controls.spring(),
                workers,
                ranks,
                Controls.caption("in"),
                target,
                Controls.caption("on"),
                place,
                start,
                stop,
                theme);
        bar.getStyleClass().add("top-bar");
        return bar;
    }

    /** The stages, and the nest and the size that they show. */
    static Node stages(Session session, BooleanProperty sidebarShown) {
        ObjectProperty<Phase> current = session.selection().phase();
        HBox bar = new HBox();
        BooleanBinding roomy = bar.widthProperty().greaterThan(WIDTH_FOR_CHEVRONS);
        HBox steps = new HBox();
        steps.getStyleClass().add("steps");
        session.document().imperative().subscribe(imperative -> {
            steps.getChildren().clear();
            steps.pseudoClassStateChanged(PseudoClass.getPseudoClass("many"), imperative);
            for (Phase phase : Phase.of(imperative)) {
                if (phase != Phase.SOURCE) {
                    FontIcon onwards = new FontIcon(Feather.CHEVRON_RIGHT);
                    if (imperative) {
                        onwards.visibleProperty().bind(roomy);
                        onwards.managedProperty().bind(roomy);
                    }
                    steps.getChildren().add(onwards);
                }
                ToggleButton step = Controls.toggle(phase.title(), current.isEqualTo(phase), () -> current.set(phase));
                step.setId("to-" + phase.name().toLowerCase(Locale.ROOT));
                step.setTooltip(new Tooltip(phase.purpose()));
                steps.getChildren().add(step);
            }
        });
        ProgramModel program = session.program();
        MenuButton nest = Controls.chooser(
                program.analysed().value().map(analysed -> program.nests()).orElse(List.of()),
                program.nest().map(chosen -> chosen.map(Nest::id).orElse("none")),
                option -> option.id() + ", line " + option.span().line(),
                session::choose);
        nest.setId("nest");
        RegionModel regions = session.regions();
        MenuButton region = Controls.chooser(
                regions.judged().value().map(judged -> judged.program().scops()).orElse(List.of()),
                regions.region()
                        .map(chosen -> chosen.map(shown -> shown.scop().id()).orElse("none")),
                option -> option.id() + ", line " + option.span().line(),
                regions::choose);
        region.setId("region");
        session.document().imperative().subscribe(imperative -> {
            Controls.setShown(nest, !imperative);
            Controls.setShown(region, imperative);
        });
        SizeField size = new SizeField(
                "picture-size",
                "Draw at",
                session.plan().sizeNames(),
                session.plan().pictureSizes(),
                PlanModel.LARGEST_PICTURE);
        Tooltip.install(size, new Tooltip("The sizes at which pictures are drawn and input is generated"));
        bar.setMinWidth(0);
        bar.getChildren()
                .addAll(
                        Controls.button(
                                "",
                                Feather.SIDEBAR,
                                "Show or hide the samples and the outline",
                                () -> sidebarShown.set(!sidebarShown.get())),
                        steps,
                        Controls.spring(),
                        Controls.caption("Nest"),
                        nest,
                        region,
                        size);
        bar.getStyleClass().add("stage-bar");
        return bar;
    }
}
