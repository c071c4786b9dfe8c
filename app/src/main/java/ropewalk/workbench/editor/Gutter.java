package ropewalk.workbench.editor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.regions.Verdict;
import ropewalk.source.Diagnostic;
import ropewalk.source.Span;
import ropewalk.workbench.model.Judged;
import ropewalk.workbench.model.Selection;

/** The margin of each line: its number, red if the line has an error, the verdict on its loop, and a bar along each nest. */
public final class Gutter implements IntFunction<Node> {
    /** A nest or a loop region. */
    public record Bar(String id, Span span, boolean chosen) {
        boolean covers(int line) {
            return span.line() <= line && line <= span.source().lineAt(span.end() - 1);
        }
    }

    private record Marks(List<Bar> bars, Map<Integer, List<Verdict>> verdicts, Set<Integer> faultyLines) {
        /** The chosen bar if it covers the line, or else any that does. */
        Optional<Bar> barAt(int line) {
            return bars.stream().filter(bar -> bar.covers(line)).max(Comparator.comparing(Bar::chosen));
        }
    }

    private final ObjectProperty<Marks> marks = new SimpleObjectProperty<>(new Marks(List.of(), Map.of(), Set.of()));
    private final Selection selection;

    public Gutter(Selection selection) {
        this.selection = selection;
    }

    public void mark(List<Bar> bars, List<Diagnostic> problems) {
        mark(bars, Map.of(), problems);
    }

    private void mark(List<Bar> bars, Map<Integer, List<Verdict>> verdicts, List<Diagnostic> problems) {
        marks.set(new Marks(
                bars,
                verdicts,
                problems.stream()
                        .filter(Diagnostic::isError)
                        .map(problem -> problem.span().line())
                        .collect(Collectors.toSet())));
    }

    /** Marks an imperative program's regions and loops. {@code here} tells where a span is in the text on show, if anywhere. */
    public void mark(
            ImperativeCompilation program,
            Function<Span, Optional<Span>> here,
            String chosen,
            List<Diagnostic> problems) {
        Map<Integer, List<Verdict>> verdicts = new HashMap<>();
        program.verdicts()
                .forEach(verdict -> here.apply(Judged.heading(verdict.loop()))
                        .ifPresent(span -> verdicts.computeIfAbsent(span.line(), line -> new ArrayList<>())
                                .add(verdict)));
        mark(
                program.scops().stream()
                        .flatMap(scop ->
                                here
                                        .apply(scop.span())
                                        .map(span -> new Bar(
                                                scop.id(), span, scop.id().equals(chosen)))
                                        .stream())
                        .toList(),
                verdicts,
                problems);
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
                marks.get().barAt(line).ifPresent(nest -> selection.nest().set(nest.id())));
        // Lines come and go as the text scrolls, so each follows the marks only while it is on show.
        marks.when(margin.sceneProperty().map(scene -> true).orElse(false)).subscribe(now -> {
            Optional<Bar> nest = now.barAt(line);
            margin.pseudoClassStateChanged(PseudoClass.getPseudoClass("nest"), nest.isPresent());
            margin.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("chosen"),
                    nest.filter(Bar::chosen).isPresent());
            margin.pseudoClassStateChanged(
                    PseudoClass.getPseudoClass("faulty"), now.faultyLines().contains(line));
            margin.getChildren().removeIf(child -> !child.equals(number) && !child.equals(bar));
            if (!now.verdicts().isEmpty()) {
                margin.getChildren().add(1, sign(now.verdicts().getOrDefault(line, List.of())));
            }
        });
        return margin;
    }

    /** That of the line's outermost loop, with the words on all of them. */
    private Node sign(List<Verdict> verdicts) {
        Label sign = new Label();
        sign.getStyleClass().add("loop-sign");
        if (!verdicts.isEmpty()) {
            String words = verdicts.stream().map(VerdictSign::sentence).collect(Collectors.joining("\n"));
            Tooltip tip = new Tooltip(words);
            tip.setWrapText(true);
            tip.setMaxWidth(420);
            sign.setTooltip(tip);
            sign.setAccessibleText(words);
            sign.setGraphic(VerdictSign.of(verdicts.get(0)).icon());
            sign.setOnMouseClicked(
                    event -> selection.span().set(Judged.heading(verdicts.get(0).loop())));
        }
        return sign;
    }
}
