package ropewalk.codegen.c;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.codegen.Options;
import ropewalk.codegen.Passes;
import ropewalk.codegen.loops.Operands;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.ir.Program;
import ropewalk.plan.Plan;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.verify.SignatureText;

/** Makes C99 of a program, to be compiled with {@link CSupport}. */
public final class CTarget {
    private CTarget() {}

    /** A file with a main function. */
    public static CFile generate(Program program, Options options) {
        CUnit unit = unit(program, options, Set.of());
        Lines lines = unit.print();
        lines.blank();
        lines.open("int main(int argc, char **argv)", Span.NONE);
        String signature = SignatureText.pieces(program.entry()).stream()
                .map(CLiterals::text)
                .collect(Collectors.joining(Lines.GAP));
        lines.open("const rw_program program =", Span.NONE);
        lines.code(".signature = " + signature + ",", Span.NONE);
        lines.code(".on_every_rank = " + program.onEveryRank() + ",", Span.NONE);
        lines.code(".run = " + CUnit.RUN + ",", Span.NONE);
        lines.close(";", Span.NONE);
        lines.code("return rw_main(&program, argc, argv);", Span.NONE);
        lines.close("", Span.NONE);
        return new CFile(CNames.stem(options.sourceName()) + ".c", lines.text(), lines.origins());
    }

    /**
     * A header and a file with no main function, for an application to call with each rank's own blocks.
     *
     * @throws ropewalk.source.CompileError if an argument or a result cannot be passed as a scalar or in blocks
     */
    public static List<CFile> library(Plan plan, Options options) {
        CLibrary library = new CLibrary(plan, options.sourceName());
        Lines lines = unit(Spmd.lower(plan), options, library.names()).print();
        return List.of(library.header(), library.source(lines));
    }

    private static CUnit unit(Program program, Options options, Set<String> taken) {
        if (program.passesMessages()) {
            throw new CompileError(
                    program.routines().get(0).span(),
                    "the C target does not supply the sm_ globals: run an SPMD program with --target java");
        }
        return new CUnit(Passes.prepare(program, options, Operands.AS_THEY_LIE), options.sourceName(), taken);
    }
}
