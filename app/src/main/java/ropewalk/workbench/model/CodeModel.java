package ropewalk.workbench.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.c.CFile;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.export.DropIns;
import ropewalk.export.Export;
import ropewalk.export.Site;
import ropewalk.export.Target;
import ropewalk.source.Span;
import ropewalk.viz.link.Origins;

/** The generated code in the chosen language, and the lines of it that the selection leads to. */
public final class CodeModel {
    /** One file. {@code origins} has the source of each line that has one, counted from 1. */
    public record Code(String name, String text, SortedMap<Integer, Span> origins) {
        /** The lines that were made from some pieces of source. */
        public List<Integer> linesOf(List<Span> spans) {
            return spans.stream()
                    .flatMap(span -> Origins.within(span, origins.entrySet(), Map.Entry::getValue).stream())
                    .map(Map.Entry::getKey)
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    private final ObjectProperty<Target> target = new SimpleObjectProperty<>(Target.JAVA);
    private final BooleanProperty plain = new SimpleBooleanProperty();
    private final Derived<Code> code;

    public CodeModel(Session session, ObservableValue<Boolean> showing) {
        ObservableValue<Compiled> planned = session.document()
                .imperative()
                .flatMap(imperative -> imperative
                        ? session.regions().judged().value().<Compiled>map(Judged::program)
                        : session.plan().planned().value().<Compiled>map(Request.Planned::compilation));
        session.document().imperative().subscribe(imperative -> target.set(imperative ? Target.OPENMP : Target.JAVA));
        code = new Derived<Code>(
                        session.workers(),
                        () -> Optional.ofNullable(planned.getValue()).map(compilation -> {
                            Target language = target.get();
                            Compiled shown = plain.get()
                                            && !compilation.settings().plain()
                                    ? compilation.with(compilation.settings().withPlain(true))
                                    : compilation;
                            return () -> generate(shown, Export.of(language, Site.HERE));
                        }),
                        planned,
                        target,
                        plain)
                .onlyWhile(showing);
    }

    public ObjectProperty<Target> target() {
        return target;
    }

    /** Whether the loops are left as the source has them, as with {@code --plain}. */
    public BooleanProperty plain() {
        return plain;
    }

    public Derived<Code> code() {
        return code;
    }

    private static Code generate(Compiled program, Export export) {
        if (export.check(program).isDropIn(program)) {
            Map.Entry<String, GeneratedProgram> first = DropIns.of((ImperativeCompilation) program, export.target())
                    .entrySet()
                    .iterator()
                    .next();
            return new Code(
                    first.getKey(), first.getValue().text(), first.getValue().origins());
        } else if (export.target() == Target.C) {
            CFile file = export.c(program);
            return new Code(file.name(), file.text(), file.origins());
        }
        GeneratedProgram java = export.java(program);
        return new Code(java.className() + ".java", java.text(), java.origins());
    }
}
