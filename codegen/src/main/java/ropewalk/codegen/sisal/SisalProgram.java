package ropewalk.codegen.sisal;

import java.util.List;
import ropewalk.compile.Compilation;
import ropewalk.if1.text.If1Writer;
import ropewalk.plan.Plan;
import ropewalk.source.Diagnostic;
import ropewalk.source.Source;

/**
 * A program in SPMD SISAL.
 *
 * @param compilation of the text, which runs like any other program that calls the {@code sm_} globals
 * @param plan the plan that the text follows
 * @param notes where that is not the plan that the other targets follow
 */
public record SisalProgram(Compilation compilation, Plan plan, List<Diagnostic> notes) {
    /** The text, under a file name such as {@code jacobi-spmd.sis}. */
    public Source source() {
        return compilation.sources().get(0);
    }

    public String if1() {
        return If1Writer.write(compilation.files().get(0));
    }
}
