package ropewalk.workbench.model;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.Node;
import ropewalk.source.Span;
import ropewalk.viz.draw.Emphasis;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.draw.Highlights;
import ropewalk.viz.draw.Mark;
import ropewalk.viz.draw.Quantities;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.graph.GraphNode;
import ropewalk.viz.graph.If1Figure;
import ropewalk.viz.link.Origins;

/** Which function's graph is shown, and its drawing. */
public final class GraphModel {
    /** One function, laid out, and the names of all that could be. */
    public record Drawing(
            List<String> functions, String function, Graph graph, List<Mark.Target> targets, Figure figure) {}

    private final StringProperty function = new SimpleStringProperty("");
    private final BooleanProperty optimised = new SimpleBooleanProperty();
    private final ObjectProperty<Set<List<Integer>>> folded = new SimpleObjectProperty<>(Set.of());
    private final StringProperty search = new SimpleStringProperty("");
    private final IntegerProperty turn = new SimpleIntegerProperty();
    private final Selection selection;
    private final Derived<Drawing> drawing;
    private final ObservableValue<List<GraphNode>> matches;
    private final ObservableValue<Optional<GraphNode>> match;

    public GraphModel(Session session, ObservableValue<Boolean> showing) {
        Derived<Compilation> program = session.program().linked();
        ObservableValue<Optional<String>> entry = session.program().entry();
        drawing = new Derived<Drawing>(
                        session.workers(),
                        () -> program.get()
                                .filter(analysed ->
                                        !analysed.module().functions().isEmpty())
                                .map(analysed -> {
                                    String name = function.get();
                                    boolean after = optimised.get();
                                    Set<List<Integer>> hidden = folded.get();
                                    Settings settings = analysed.settings()
                                            .withEntry(entry.getValue().orElse(null));
                                    return () -> draw(
                                            after ? analysed.with(settings).optimised() : analysed.module(),
                                            name,
                                            hidden);
                                }),
                        program.value(),
                        function,
                        optimised,
                        folded,
                        entry)
                .onlyWhile(showing);
        selection = session.selection();
        matches = Bindings.createObjectBinding(
                () -> drawing.get()
                        .map(shown -> GraphNode.matching(shown.graph(), search.get()))
                        .orElse(List.of()),
                drawing.value(),
                search);
        match = Bindings.createObjectBinding(this::currentMatch, matches, turn);
        Stream.of(function, optimised)
                .forEach(choice -> choice.addListener((property, before, now) -> folded.set(Set.of())));
        search.addListener((property, before, now) -> {
            turn.set(0);
            nextMatch(0);
        });
        selection
                .span()
                .addListener(
                        (property, before, span) -> program.get().ifPresent(linked -> turnTo(linked.module(), span)));
        session.document().onOpen(() -> {
            function.set("");
            search.set("");
            folded.set(Set.of());
        });
    }

    public StringProperty search() {
        return search;
    }

    /** Changes whenever another node becomes the current match. */
    public ObservableValue<Optional<GraphNode>> match() {
        return match;
    }

    /** Such as "2 of 5", or nothing while there is no search. */
    public String matchCount() {
        int count = matches.getValue().size();
        return search.get().isBlank()
                ? ""
                : count == 0 ? "none" : (Math.floorMod(turn.get(), count) + 1) + " of " + Quantities.count(count);
    }

    /** Goes round the matches, and unfolds what hides the one reached. */
    public void nextMatch(int by) {
        turn.set(turn.get() + by);
        currentMatch()
                .ifPresent(node -> folded.set(folded.get().stream()
                        .filter(path -> !node.isInside(path))
                        .collect(Collectors.toUnmodifiableSet())));
    }

    public ObservableValue<Boolean> anyFolded() {
        return folded.map(paths -> !paths.isEmpty());
    }

    /** Folds every compound node or, if any is folded, unfolds them all. */
    public void foldOrUnfoldAll() {
        folded.set(drawing.get().filter(shown -> folded.get().isEmpty()).stream()
                .flatMap(shown -> GraphNode.in(shown.graph(), Node.Compound.class::isInstance).stream())
                .map(GraphNode::path)
                .collect(Collectors.toUnmodifiableSet()));
    }

    /** Selects a node's source, or folds or unfolds a node. */
    public void pick(Subject subject) {
        if (subject instanceof GraphNode node) {
            selection.pick(new Subject.Code(node.span()));
        } else if (subject instanceof Subject.Code) {
            selection.pick(subject);
        } else if (subject instanceof GraphNode.Fold fold) {
            Set<List<Integer>> changed = new HashSet<>(folded.get());
            if (!changed.remove(fold.path())) {
                changed.add(fold.path());
            }
            folded.set(Set.copyOf(changed));
        }
    }

    /** The nodes on show that stand for the selection. A folded node stands for what it holds. */
    public List<GraphNode> selected() {
        List<GraphNode> shown = drawing.get().stream()
                .flatMap(drawn -> drawn.targets().stream())
                .map(Mark.Target::subject)
                .filter(GraphNode.class::isInstance)
                .map(GraphNode.class::cast)
                .toList();
        return selection.highlights().get().spans().stream()
                .flatMap(span -> Origins.nearest(span, shown, GraphNode::span).stream())
                .toList();
    }

    public Highlights highlights() {
        Map<Subject, Emphasis> marks = new HashMap<>();
        matches.getValue().forEach(node -> marks.put(node, Emphasis.READ));
        Stream.concat(selected().stream(), currentMatch().stream()).forEach(node -> marks.put(node, Emphasis.PICKED));
        return new Highlights(marks, List.of(), "");
    }

    private Optional<GraphNode> currentMatch() {
        List<GraphNode> all = matches.getValue();
        return all.isEmpty() ? Optional.empty() : Optional.of(all.get(Math.floorMod(turn.get(), all.size())));
    }

    /** Shows the function that holds a piece of source. The optimised program has moved its pieces about, and stays. */
    private void turnTo(If1Module module, Span span) {
        if (!optimised.get() && !span.equals(Span.NONE)) {
            module.functions().stream()
                    .filter(one -> one.body().nodes().stream()
                            .anyMatch(node -> node.span().contains(span)))
                    .findFirst()
                    .filter(holder -> !holder.equals(named(module, function.get())))
                    .ifPresent(holder -> function.set(holder.name()));
        }
    }

    public StringProperty function() {
        return function;
    }

    public BooleanProperty optimised() {
        return optimised;
    }

    public Derived<Drawing> drawing() {
        return drawing;
    }

    private static If1Function named(If1Module module, String name) {
        return module.function(name).orElse(module.functions().get(0));
    }

    private static Drawing draw(If1Module module, String name, Set<List<Integer>> folded) {
        If1Function shown = named(module, name);
        Figure figure = If1Figure.of(shown.body(), folded);
        return new Drawing(
                module.functions().stream().map(If1Function::name).toList(),
                shown.name(),
                shown.body(),
                figure.targets(),
                figure);
    }
}
