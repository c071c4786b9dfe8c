package ropewalk.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;
import ropewalk.choice.Transformation;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.procedure.Unit;
import ropewalk.source.Diagnostic;
import ropewalk.transform.Spot;
import ropewalk.transform.Transformed;

/** The transformations that a call applies to an imperative program, after any in its plan. */
final class EditOptions {
    private static final Pattern STEP =
            Pattern.compile("\\s*([A-Za-z-]+)(?:\\s+(\\d{1,9}))?(?:\\s+by\\s+(-?\\d{1,9}))?\\s*");

    @Option(
            names = "--apply",
            paramLabel = "'STEP [LINE] [by N]'",
            description =
                    "Transform the first file, as in 'interchange 5' or 'skew 6 by 2'. Lines are those of the text so far. Repeatable.")
    private List<String> steps = new ArrayList<>();

    @Option(
            names = "--assume-apart",
            description = "For --apply: vouch that pointers do not overlap, nor flattened rows.")
    private boolean trusting;

    Compiled applyTo(Compiled compiled) {
        Compiled current = compiled;
        for (String step : steps) {
            if (!(current instanceof ImperativeCompilation program)) {
                throw Failure.wrongCall("--apply is for C, Fortran and the loop language");
            }
            Transformation edit = ChoiceOptions.parsed(
                    "--apply", () -> parse(step, program.rewriting().result()));
            ImperativeCompilation edited = program.applying(edit);
            edited.rewriting().refused().ifPresent(refused -> {
                throw new Failure(Failure.WRONG_CALL, message(step.strip(), refused));
            });
            current = edited;
        }
        return current;
    }

    private Transformation parse(String step, Unit unit) {
        Matcher words = STEP.matcher(step);
        if (!words.matches()) {
            throw new IllegalArgumentException("'" + step + "' is not a step, as in 'interchange 5' or 'skew 6 by 2'");
        }
        Transformation.Kind kind = Transformation.Kind.parse(words.group(1));
        String line = words.group(2);
        if (kind.isLocal() == (line == null)) {
            throw new IllegalArgumentException(
                    kind.word() + (line == null ? " needs a line" : " is for the whole file, and takes no line"));
        }
        Transformation edit = line == null
                ? Transformation.ofFile(kind)
                : Spot.onLine(unit, Integer.parseInt(line))
                        .orElseThrow(() -> new IllegalArgumentException("no statement begins on line " + line))
                        .edit(kind);
        edit = words.group(3) == null ? edit : edit.withFactor(Integer.parseInt(words.group(3)));
        return trusting ? edit.trusted() : edit;
    }

    private static String message(String step, Transformed.Refused refused) {
        String cause = "cannot " + step + ": " + refused.reason()
                + (refused.trustWouldDo() ? ". If you know better, add --assume-apart" : "");
        return refused.culprits().isEmpty()
                ? "error: " + cause
                : Diagnostic.error(refused.culprits().get(0), cause).render();
    }
}
