package ropewalk.workbench;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TreeItem;
import ropewalk.scop.ScopLoop;
import ropewalk.sisal.assist.SisalFile;
import ropewalk.sisal.translate.Symbol;
import ropewalk.source.Span;
import ropewalk.types.TypeText;
import ropewalk.workbench.assist.Assistant;
import ropewalk.workbench.assist.Glossary;
import ropewalk.workbench.model.RegionModel;
import ropewalk.workbench.model.Session;

/** The types and functions of the active tab, even while it has errors, with each function's nests. */
final class OutlineBranch {
    private final Session session;
    private final Assistant assistant;
    private final TreeItem<Sidebar.Entry> root = Sidebar.section("Outline");

    OutlineBranch(Session session, Assistant assistant) {
        this.session = session;
        this.assistant = assistant;
        Stream.<ObservableValue<?>>of(
                        assistant.reading().value(),
                        assistant.glossary().value(),
                        session.regions().region(),
                        session.regions().judged().value(),
                        session.program().nest(),
                        session.program().linked().value(),
                        session.program().analysed().value())
                .forEach(input -> input.addListener((property, before, now) -> update()));
    }

    TreeItem<Sidebar.Entry> root() {
        return root;
    }

    private void update() {
        merge(
                root,
                assistant
                        .reading()
                        .get()
                        .map(reading -> parts("", reading.file().outline()))
                        .or(() -> assistant.glossary().get().map(this::procedures))
                        .orElseGet(() -> session.program().functions().stream()
                                .map(function -> row(
                                        function.name(),
                                        TypeText.of(function.signature()),
                                        function.span(),
                                        nests(function.name())))
                                .toList()));
    }

    /** Reuses the rows that are there, so that the selection and what is folded outlast an edit. */
    private static void merge(TreeItem<Sidebar.Entry> parent, List<TreeItem<Sidebar.Entry>> wanted) {
        List<TreeItem<Sidebar.Entry>> rows = parent.getChildren();
        rows.subList(Math.min(rows.size(), wanted.size()), rows.size()).clear();
        for (int i = 0; i < wanted.size(); i++) {
            if (i < rows.size()) {
                rows.get(i).setValue(wanted.get(i).getValue());
                merge(rows.get(i), List.copyOf(wanted.get(i).getChildren()));
            } else {
                rows.add(wanted.get(i));
            }
        }
    }

    private List<TreeItem<Sidebar.Entry>> parts(String prefix, List<SisalFile.Part> parts) {
        return parts.stream()
                .map(part -> {
                    String name = part.name().text();
                    return part.kind() == Symbol.Kind.TYPE
                            ? row("type " + name, part.summary(), part.name(), List.of())
                            : row(
                                    name,
                                    part.summary(),
                                    part.name(),
                                    Stream.concat(
                                                    parts(prefix + name + ".", part.parts()).stream(),
                                                    nests(prefix + name).stream())
                                            .toList());
                })
                .toList();
    }

    private List<TreeItem<Sidebar.Entry>> procedures(Glossary glossary) {
        RegionModel regions = session.regions();
        return glossary.procedures().stream()
                .map(procedure -> row(
                        procedure.name(),
                        Glossary.signature(procedure),
                        procedure.span(),
                        regions.scops().stream()
                                .filter(scop -> scop.procedure().name().equals(procedure.name()))
                                .map(scop -> new TreeItem<>(new Sidebar.Entry(
                                        scop.id()
                                                + scop.loops().stream()
                                                        .map(ScopLoop::name)
                                                        .distinct()
                                                        .collect(Collectors.joining(", ", " (", ")")),
                                        "The loop region at line " + scop.span().line(),
                                        regions.region()
                                                .getValue()
                                                .filter(shown ->
                                                        shown.scop().id().equals(scop.id()))
                                                .isPresent(),
                                        () -> regions.choose(scop))))
                                .toList()))
                .toList();
    }

    private List<TreeItem<Sidebar.Entry>> nests(String function) {
        return session.program().nests().stream()
                .filter(nest ->
                        nest.id().startsWith(function + ".") && nest.id().lastIndexOf('.') == function.length())
                .map(nest -> new TreeItem<>(new Sidebar.Entry(
                        nest.id() + " (" + String.join(", ", nest.iterators()) + ")",
                        "The nest at line " + nest.span().line(),
                        session.program().nest().getValue().equals(Optional.of(nest)),
                        () -> session.choose(nest))))
                .toList();
    }

    private TreeItem<Sidebar.Entry> row(String text, String hint, Span place, List<TreeItem<Sidebar.Entry>> children) {
        TreeItem<Sidebar.Entry> row = new TreeItem<>(
                new Sidebar.Entry(text, hint, false, () -> session.selection().goTo(place)));
        row.setExpanded(true);
        row.getChildren().setAll(children);
        return row;
    }
}
