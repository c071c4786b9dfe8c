package ropewalk.workbench.model;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import ropewalk.compile.Compiled;
import ropewalk.verify.InputGenerator;

/** What the program reads: the text of the Input panel, which can be generated, or a file that is too long to show. */
public final class RunInput {
    private final Workers workers;
    private final Document document;
    private final PlanModel plan;
    private final Consumer<String> status;
    private final List<Runnable> onGenerated = new ArrayList<>();
    private Runnable cancel = () -> {};

    RunInput(Workers workers, Document document, PlanModel plan, Consumer<String> status) {
        this.workers = workers;
        this.document = document;
        this.plan = plan;
        this.status = status;
        document.onOpen(() -> cancel.run());
    }

    public void onGenerated(Runnable action) {
        onGenerated.add(action);
    }

    /** Replaces the input with values of the shape that the program reads, at the size of the pictures. */
    public void generate() {
        Callable<Compiled> current = plan.current();
        SizeChoice size = plan.pictureSizes().get();
        cancel.run();
        cancel = workers.submit(
                () -> shortInput(current.call(), size),
                text -> {
                    document.input().set(text);
                    onGenerated.forEach(Runnable::run);
                },
                failure -> status.accept("No input was made: " + Failures.describe(failure) + "."));
    }

    /** The work that gives the input as it is now. */
    static Callable<String> of(Document document) {
        String typed = document.input().get();
        Path longInput = typed.isEmpty() ? document.saved().get().longInput() : null;
        return () -> longInput == null ? typed : Files.readString(longInput);
    }

    private static String shortInput(Compiled program, SizeChoice size) {
        String text = InputGenerator.generate(program, size.in(program), 1);
        if (text.length() > Document.LONGEST_SHOWN_INPUT) {
            throw new IllegalArgumentException(
                    "at " + size.describe(SizeChoice.namesIn(program)) + " it would be too long to show");
        }
        return text;
    }
}
