package ropewalk.workbench.learn;

import static ropewalk.workbench.learn.Typesetter.flow;
import static ropewalk.workbench.learn.Typesetter.styled;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.compile.Settings;
import ropewalk.grade.Assignment;
import ropewalk.grade.Budget;
import ropewalk.grade.Figures;
import ropewalk.grade.Grade;
import ropewalk.lesson.Phrase;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.workbench.model.AssignmentModel;
import ropewalk.workbench.model.Prompts;
import ropewalk.workbench.stages.Controls;

/** The task, the student's C for each nest, and the plan's figures beside the budget. */
final class AssignmentPage extends BorderPane {
    private final AssignmentModel model;
    private final Assignment assignment;
    private final FlowPane nests = new FlowPane(6, 6);
    private final VBox outcome = new VBox(8);

    AssignmentPage(AssignmentModel model, Prompts prompts) {
        this.model = model;
        assignment = model.assignment();
        Button check = styled(
                Controls.button("Check", Feather.CHECK, "Run the plan as grading will", model::check), Styles.ACCENT);
        Button load =
                Controls.button("Open a plan…", Feather.FOLDER, "Go on with a saved plan", () -> model.load(prompts));
        Button save =
                Controls.button("Save to hand in…", Feather.SAVE, "Write the plan file", () -> model.save(prompts));
        check.setId("check-plan");
        check.disableProperty().bind(model.checking());
        load.setId("open-plan");
        save.setId("hand-in");
        outcome.setId("outcome");

        TextColumn sheet = new TextColumn(flow((assignment.task() + " " + conditions()).strip()), nests, outcome);
        setCenter(sheet);
        setBottom(styled(Controls.bar(check, Controls.spring(), load, save), "lower"));

        model.choices()
                .subscribe(choices -> nests.getChildren()
                        .setAll(assignment.asked().stream().map(this::nest).toList()));
        Stream.of(model.grade(), model.checking(), model.savedAt())
                .forEach(part -> part.subscribe((before, now) -> {
                    showOutcome();
                    sheet.bringIntoSight(outcome);
                }));
        showOutcome();
    }

    private String conditions() {
        Settings settings = assignment.compilation().settings();
        return new TreeMap<>(settings.parameters())
                .entrySet().stream()
                        .map(size -> ", " + size.getKey() + "\u00a0=\u00a0" + size.getValue())
                        .collect(Collectors.joining("", "The plan is run on " + settings.ranks() + " ranks", "."));
    }

    private Node nest(Nest nest) {
        Optional<Matrix> c = model.matrixOf(nest);
        Button button = Controls.button(
                nest.id() + c.map(matrix -> ": C = " + matrix).orElse(": no C yet"),
                c.isPresent() ? Feather.CHECK_CIRCLE : Feather.CIRCLE,
                "Work on the nest at line " + nest.span().line(),
                () -> model.turnTo(nest));
        button.setMnemonicParsing(false);
        return styled(button, "asked");
    }

    private void showOutcome() {
        Optional<Grade> grade = model.grade().get();
        Optional<Figures> figures = grade.map(Grade::figures);
        List<List<Phrase>> rows = new ArrayList<>();
        rows.add(Stream.of("Whole run", "Budget", "Your plan").map(Phrase::of).toList());
        for (Budget.Line line : assignment.budget().lines(figures.orElse(new Figures(0, 0, 1, 0)))) {
            Phrase value = new Phrase(List.of(new Phrase.Run(
                    line.value() + (line.met() ? "  ✓" : "  ✗"), line.met() ? Set.of() : Set.of(Phrase.Style.STRONG))));
            rows.add(List.of(
                    Phrase.of(line.name()), Phrase.of(line.limit()), figures.isPresent() ? value : Phrase.of("–")));
        }
        outcome.getChildren().setAll(Typesetter.table(rows));
        if (model.checking().get()) {
            outcome.getChildren().add(flow("Running the plan…", "remark", "neutral"));
        }
        grade.ifPresent(reached -> outcome.getChildren()
                .add(
                        reached.passed()
                                ? flow("The plan is within the budget.", "remark", "right")
                                : flow("Not yet: " + String.join("; ", reached.reasons()) + ".", "remark", "wrong")));
        model.savedAt()
                .get()
                .ifPresent(file -> outcome.getChildren().add(flow("Saved as " + file, "remark", "neutral")));
    }
}
