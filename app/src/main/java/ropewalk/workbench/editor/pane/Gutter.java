package ropewalk.workbench.editor.pane;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import ropewalk.nest.Nest;
import ropewalk.source.Diagnostic;
import ropewalk.workbench.model.Selection;

/** The margin of each line: its number, red if the line has an error, and a bar along each nest. */
final class Gutter implements IntFunction<Node> {
    private record Marks(List<Nest> nests, Optional<Nest> chosen, Set<Integer> faultyLines) {
        /** The chosen nest if it covers the line, or else any that does. */
        Optional<Nest> nestAt(int line) {
            return Stream.concat(chosen.stream(), nests.stream())
                    .filter(nest -> nest.span().line() <= line
                            && line <= nest.span().source().lineAt(nest.span().end() - 1))
                    .findFirst();
        }
    }

    private final ObjectProperty<Marks> marks =
            new SimpleObjectProperty<>(new Marks(List.of(), Optional.empty(), Set.of()));
    private final Selection selection;

    Gutter(Selection selection) {
        this.selection = selection;
    }

    void mark(List<Nest> nests, Optional<Nest> chosen, List<Diagnostic> problems) {
        marks.set(new Marks(
                nests,
                chosen,
                problems.stream()
                        .filter(Diagnostic::isError)
                        .map(problem -> problem.span().line())
                        .collect(Collectors.toSet())));
    }

    @Override
    public Node apply(int paragraph) {
        int line = paragraph + 1;
        Label number = new Label(Integer.toString(line));
        number.getStyleClass().add("lineno");
        Region bar = new Region();
        bar.getStyleClass().add("nest-bar");
        HBox margin = new HBox(number, bar);
        margin.getStyleClass().add("gutter");
        margin.setOnMouseClicked(event ->
                marks.get().nestAt(line).ifPresent(nest -> selection.nest().set(nest.id())));
        // Lines come and go as the text scrolls, so each follows the marks only while it is on show.
        marks.when(margin.sceneProperty().map(scene -> true).orElse(false)).subscribe(now -> {
            Optional<Nest> nest = now.nestAt(line);
            margin.pseudoClassStateChanged(PseudoClass.getPseudoClass("nest"), nest.isPresent());
            margin.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("chosen"), nest.isPresent() && nest.equals(now.chosen()));
            margin.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("faulty"), now.faultyLines().contains(line));
        });
        return margin;
    }
}
