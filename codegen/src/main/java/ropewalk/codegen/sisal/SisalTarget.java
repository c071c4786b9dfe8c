package ropewalk.codegen.sisal;

import java.util.List;
import ropewalk.choice.Choices;
import ropewalk.codegen.sisal.printer.SisalFile;
import ropewalk.codegen.sisal.printer.Text;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.ir.Program;
import ropewalk.plan.Plan;
import ropewalk.source.CompileError;
import ropewalk.source.Source;

/** Makes SPMD SISAL of a program. The text is right at any sizes and on any number of ranks. */
public final class SisalTarget {
    private static final String OPENING = """
            %
            % Every rank runs this program. A distributed array has its full bounds on every rank, but
            % values only where the rank owns them or has been sent them. Messages go in order because
            % each call takes the dummy integer dep that the call before it gave.
            """;

    private SisalTarget() {}

    /**
     * Follows the compilation's plan, or the best block plan where that cannot be expressed and the user has not pinned
     * it. Throws {@link ropewalk.source.CompileError} with the position of whatever else cannot be expressed.
     */
    public static SisalProgram generate(Compilation compilation) {
        if (compilation.optimised().isSpmd()) {
            throw new CompileError(
                    compilation.entry().span(), "this program calls sm_ globals, so it is SPMD SISAL already");
        }
        BlockPlans.Found found = BlockPlans.of(compilation);
        String original = Source.withoutFolder(compilation.sources().get(0).name());
        Source source = new Source(original.replaceFirst("\\.\\w*$", "") + "-spmd.sis", text(found.plan(), original));
        Settings settings = compilation.settings().withEntry(null).withChoices(Choices.NONE);
        return new SisalProgram(new Compilation(List.of(source), settings), found.plan(), found.notes());
    }

    private static String text(Plan plan, String original) {
        Program program = plan.outline().program();
        Context context = Context.of(plan);
        SisalFile file = context.file();
        program.routines().forEach(file::announce);
        program.routines().forEach(file::add);
        file.add(new Entry(context).routine());
        return file.text(
                Text.comment("SPMD SISAL, made by Ropewalk from " + original + ".") + OPENING, program.entry());
    }
}
