package ropewalk.workbench.model;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.Options;
import ropewalk.codegen.c.CFile;
import ropewalk.codegen.c.CTarget;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.compile.Compilation;
import ropewalk.launch.EngineKind;
import ropewalk.launch.Job;
import ropewalk.source.Span;
import ropewalk.viz.draw.Subject;
import ropewalk.viz.link.Origins;

/** The generated code in the chosen language, and the lines of it that the selection leads to. */
public final class CodeModel {
    /** One file. {@code origins} has the source of each line that has one, counted from 1. */
    public record Code(String name, String text, SortedMap<Integer, Span> origins) {}

    private final Selection selection;
    private final BooleanProperty inC = new SimpleBooleanProperty();
    private final BooleanProperty plain = new SimpleBooleanProperty();
    private final Derived<Code> code;

    public CodeModel(Session session, ObservableValue<Boolean> showing) {
        selection = session.selection();
        Derived<Request.Planned> planned = session.plan().planned();
        code = new Derived<Code>(
                        session.workers(),
                        () -> planned.get().map(Request.Planned::compilation).map(compilation -> {
                            boolean c = inC.get();
                            Compilation shown = plain.get()
                                            && !compilation.settings().plain()
                                    ? compilation.with(compilation.settings().withPlain(true))
                                    : compilation;
                            return () -> c ? inC(shown) : inJava(shown);
                        }),
                        planned.value(),
                        inC,
                        plain)
                .onlyWhile(showing);
    }

    public BooleanProperty inC() {
        return inC;
    }

    /** Whether the loops are left as the source has them, as with {@code --plain}. */
    public BooleanProperty plain() {
        return plain;
    }

    public Derived<Code> code() {
        return code;
    }

    /** Selects the source of a line, counted from 1. */
    public void pick(int line) {
        selection.pick(new Subject.Code(
                code.get().map(shown -> shown.origins().get(line)).orElse(Span.NONE)));
    }

    public List<Integer> selectedLines() {
        return code.get().stream()
                .flatMap(shown -> selection.highlights().get().spans().stream()
                        .flatMap(
                                span -> Origins.within(span, shown.origins().entrySet(), Map.Entry::getValue).stream()))
                .map(Map.Entry::getKey)
                .distinct()
                .sorted()
                .toList();
    }

    private static Code inJava(Compilation compilation) {
        GeneratedProgram program = Job.of(compilation, EngineKind.EMBEDDED).program();
        return new Code(program.className() + ".java", program.text(), program.origins());
    }

    private static Code inC(Compilation compilation) {
        String name =
                String.valueOf(Path.of(compilation.sources().get(0).name()).getFileName());
        CFile file = CTarget.generate(
                Spmd.lower(compilation.plan()),
                new Options(compilation.settings().plain(), name));
        return new Code(file.name(), file.text(), file.origins());
    }
}
