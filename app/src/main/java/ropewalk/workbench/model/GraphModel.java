package ropewalk.workbench.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.if1.Graph;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.Node;
import ropewalk.viz.draw.Figure;
import ropewalk.viz.graph.If1Figure;

/** Which function's graph is shown, and its drawing. */
public final class GraphModel {
    /** One function, laid out, and the names of all that could be. */
    public record Drawing(List<String> functions, String function, long nodes, Figure figure) {}

    private final StringProperty function = new SimpleStringProperty("");
    private final BooleanProperty optimised = new SimpleBooleanProperty();
    private final Derived<Drawing> drawing;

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
                                    Settings settings = analysed.settings()
                                            .withEntry(entry.getValue().orElse(null));
                                    return () ->
                                            draw(after ? analysed.with(settings).optimised() : analysed.module(), name);
                                }),
                        program.value(),
                        function,
                        optimised,
                        entry)
                .onlyWhile(showing);
        session.document().onOpen(() -> function.set(""));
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

    private static Drawing draw(If1Module module, String name) {
        If1Function shown = module.function(name).orElse(module.functions().get(0));
        return new Drawing(
                module.functions().stream().map(If1Function::name).toList(),
                shown.name(),
                nodes(shown.body()),
                If1Figure.of(shown));
    }

    private static long nodes(Graph graph) {
        return graph.nodes().size()
                + graph.nodes().stream()
                        .flatMap(node ->
                                node instanceof Node.Compound compound ? compound.subgraphs().stream() : Stream.empty())
                        .mapToLong(GraphModel::nodes)
                        .sum();
    }
}
