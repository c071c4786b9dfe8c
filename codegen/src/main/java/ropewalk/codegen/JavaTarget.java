package ropewalk.codegen;

import java.util.List;
import java.util.function.UnaryOperator;
import ropewalk.codegen.loops.LoopOptimiser;
import ropewalk.codegen.ownership.Ownership;
import ropewalk.codegen.printer.JavaClass;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;

/** Makes a Java class, which implements {@code SpmdProgram}, of a program. */
public final class JavaTarget {
    /**
     * Options for a JVM that runs generated code. They affect only speed: HotSpot 17 vectorises neither a loop of more
     * than about six operands under its usual limit, nor some loops once they are inlined.
     */
    public static final List<String> JVM_OPTIONS = List.of(
            "-XX:LoopUnrollLimit=200", "-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline,*Program::*_loop*");

    private JavaTarget() {}

    public static GeneratedProgram generate(Program program, Options options) {
        Program expanded =
                program.map(routine -> routine.with(ForallExpansion.expand(routine.body()), routine.results()));
        Program counted =
                Ownership.count(expanded, options.plain() ? UnaryOperator.identity() : LoopOptimiser::optimise);
        JavaClass printed = new JavaClass(outlined(counted.map(Tidying::tidy)), options.sourceName());
        return new GeneratedProgram(printed.name(), printed.text(), printed.origins());
    }

    private static Program outlined(Program program) {
        List<Routine> routines = program.all().stream()
                .flatMap(routine -> Outlining.outline(routine).stream())
                .toList();
        return new Program(routines.get(0), routines.subList(1, routines.size()), program.onEveryRank());
    }
}
