package ropewalk.workbench.learn;

import static ropewalk.workbench.learn.Typesetter.flow;
import static ropewalk.workbench.learn.Typesetter.styled;

import java.util.List;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import ropewalk.workbench.model.AssignmentModel;
import ropewalk.workbench.model.Course;
import ropewalk.workbench.model.Handout;
import ropewalk.workbench.model.LessonModel;
import ropewalk.workbench.model.Prompts;
import ropewalk.workbench.stages.Controls;

/** The editor, with a lesson or an assignment above it while one is open. The pictures keep all their room. */
public final class CoursePane extends SplitPane {
    private static final double SHARE = 0.69;

    private final Course course;
    private final Prompts prompts;
    private final BorderPane frame = styled(new BorderPane(), "course");
    private Runnable dispose = () -> {};

    public CoursePane(Course course, Prompts prompts, Node editor) {
        super(editor);
        this.course = course;
        this.prompts = prompts;
        setOrientation(Orientation.VERTICAL);
        setMinSize(0, 0);
        frame.setId("course");
        frame.setMinSize(0, 0);
        frame.getStylesheets().add(CoursePane.class.getResource("course.css").toExternalForm());
        course.page().subscribe(this::show);
    }

    public static Menu menu(Course course, Prompts prompts) {
        MenuItem list = Controls.item("Lessons", course::list);
        list.setAccelerator(KeyCombination.keyCombination("Shortcut+Shift+L"));
        MenuItem close = Controls.item("Close the lesson or assignment", course::close);
        close.disableProperty().bind(course.isOpen().map(open -> !open));
        return new Menu(
                "_Learn",
                null,
                list,
                Controls.item(
                        "Open a lesson or an assignment…",
                        () -> prompts.chooseFileToOpen(course.file()).ifPresent(course::open)),
                close);
    }

    private void show(Course.Page page) {
        dispose.run();
        dispose = () -> {};
        if (page instanceof LessonModel lesson) {
            LessonPage shown = new LessonPage(course, lesson);
            dispose = shown::dispose;
            fill(lesson.lesson().title(), shown);
        } else if (page instanceof AssignmentModel assignment) {
            fill(assignment.assignment().title(), new AssignmentPage(assignment, prompts));
        } else if (page instanceof Course.Catalogue catalogue) {
            fill("Lessons", catalogue(catalogue.handouts()));
        } else if (page instanceof Course.Faulty faulty) {
            fill(
                    faulty.name(),
                    new TextColumn(flow("This file cannot be opened", "headline"), flow(faulty.message(), "verbatim")));
        } else if (page instanceof Course.Opening opening) {
            fill("", new TextColumn(flow("Opening " + opening.name() + "…", "muted")));
        } else {
            getItems().remove(frame);
        }
    }

    private void fill(String title, Node body) {
        Course.Page page = course.page().get();
        Label heading = styled(new Label(title), "heading");
        HBox bar = Controls.bar(heading, Controls.spring());
        course.file()
                .ifPresent(file -> bar.getChildren()
                        .add(tool("reread", Feather.FILE_TEXT, "Read the file again", () -> course.open(file))));
        if (page instanceof LessonModel) {
            bar.getChildren()
                    .add(tool(
                            "reset-views", Feather.ROTATE_CCW, "Set the views as this step has them", course::restore));
        }
        if (!(page instanceof Course.Catalogue)) {
            bar.getChildren().add(tool("list-lessons", Feather.LIST, "All the lessons", course::list));
        }
        bar.getChildren().add(tool("close-course", Feather.X, "Close this pane", course::close));

        Hyperlink astray = styled(new Hyperlink("Another program is in front. Go back to this page's."), "astray");
        astray.setMaxWidth(Double.MAX_VALUE);
        astray.setOnAction(event -> course.restore());
        astray.visibleProperty().bind(course.isAstray());
        astray.managedProperty().bind(course.isAstray());
        frame.setTop(new VBox(bar, astray));
        frame.setCenter(body);
        if (!getItems().contains(frame)) {
            getItems().add(0, frame);
            setDividerPositions(SHARE);
        }
    }

    private Node catalogue(List<Handout> handouts) {
        VBox list = new VBox();
        for (Handout handout : handouts) {
            String number = handout.isAssignment()
                    ? "Assignment: "
                    : (list.getChildren().size() + 1) + ".  ";
            String progress = course.begun(handout)
                    .map(begun ->
                            begun.solved() + " of " + begun.lesson().questions().size() + " solved")
                    .orElse("");
            HBox line = new HBox(
                    styled(new Label(number + handout.title()), "heading"),
                    Controls.spring(),
                    Controls.caption(progress));
            Label summary = Controls.caption(handout.summary());
            summary.setMinWidth(0);
            Button button = styled(new Button("", new VBox(1, line, summary)), "handout");
            button.setAccessibleText(handout.title());
            button.setTooltip(Controls.tip(handout.summary()));
            button.setMinWidth(0);
            button.setMaxWidth(Double.MAX_VALUE);
            button.setOnAction(event -> course.open(handout));
            list.getChildren().add(button);
        }
        return styled(new TextColumn(list), "catalogue");
    }

    private static Button tool(String id, Feather icon, String hint, Runnable action) {
        Button button = Controls.button("", icon, hint, action);
        button.setId(id);
        return button;
    }
}
