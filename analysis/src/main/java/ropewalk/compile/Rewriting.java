package ropewalk.compile;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import ropewalk.c.Preprocessing;
import ropewalk.choice.Transformation;
import ropewalk.procedure.Unit;
import ropewalk.source.CompileError;
import ropewalk.transform.Transformed;
import ropewalk.transform.Transformer;

/**
 * The first file of a program after the user's transformations, as far as they can still be done.
 *
 * @param stages the file as it is written, and after each transformation that was done
 * @param last the reading of the last stage
 * @param refused why the next transformation was not done, which leaves out all those after it too
 */
public record Rewriting(List<Unit> stages, Reading last, Optional<Transformed.Refused> refused) {
    static Rewriting of(Reading written, List<Transformation> edits, Preprocessing preprocessing) {
        List<Unit> stages = new ArrayList<>(List.of(written.unit()));
        Reading last = written;
        for (Transformation edit : edits) {
            Transformed verdict = Transformer.apply(last.unit(), edit);
            try {
                if (verdict instanceof Transformed.Applied applied) {
                    last = Reading.of(applied.source(), preprocessing);
                    stages.add(last.unit());
                }
            } catch (CompileError e) {
                String cause = e.diagnostics().get(0).message();
                verdict = new Transformed.Refused(
                        "the text that it makes is not valid here: " + cause, List.of(), Optional.empty(), false);
            }
            if (verdict instanceof Transformed.Refused refusal) {
                return new Rewriting(stages, last, Optional.of(refusal));
            }
        }
        return new Rewriting(stages, last, Optional.empty());
    }

    public Unit result() {
        return last.unit();
    }

    /** How many transformations were done. */
    public int done() {
        return stages.size() - 1;
    }
}
