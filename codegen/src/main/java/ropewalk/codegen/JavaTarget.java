package ropewalk.codegen;

import java.util.List;
import ropewalk.codegen.loops.Operands;
import ropewalk.codegen.printer.JavaClass;
import ropewalk.ir.Operation;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.source.CompileError;

/** Makes a Java class, which implements {@code SpmdProgram}, of a program. */
public final class JavaTarget {
    /**
     * Options for a JVM that runs generated code. They affect only speed: HotSpot 17 vectorises neither a loop of more
     * than about six operands under its usual limit, nor some loops once they are inlined. And it takes a core from the
     * ranks while it optimises, so it is told to see to the program early, to all else late, and not to inline what
     * is called once for each row.
     */
    public static final List<String> JVM_OPTIONS = List.of(
            "-XX:LoopUnrollLimit=200",
            "-XX:Tier4InvocationThreshold=50000",
            "-XX:Tier4CompileThreshold=150000",
            "-XX:Tier4BackEdgeThreshold=300000",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,*Program::*,0.1",
            "-XX:CompileCommand=dontinline,*Program::*_loop*",
            "-XX:CompileCommand=dontinline,*Program::*_row*",
            "-XX:CompileCommand=dontinline,ropewalk.runtime.Exchange::*",
            "-XX:CompileCommand=dontinline,ropewalk.runtime.Rank::*",
            "-XX:CompileCommand=dontinline,ropewalk.runtime.Scratch::shifted",
            "-XX:CompileCommand=dontinline,ropewalk.runtime.Pipeline::next",
            "-XX:CompileCommand=dontinline,ropewalk.runtime.Pipeline::takeOver*",
            "-XX:CompileCommand=dontinline,ropewalk.runtime.Pipeline::recycle",
            "-XX:CompileCommand=dontinline,ropewalk.runtime.Wavefront::nextOnTheWay",
            "-XX:CompileCommand=dontinline,ropewalk.runtime.Heap::allocate",
            "-XX:CompileCommand=dontinline,ropewalk.runtime.Heap::destroy");

    private JavaTarget() {}

    public static GeneratedProgram generate(Program program, Options options) {
        for (Routine routine : program.routines()) {
            Operation.Foreign.calledBy(routine).ifPresent(foreign -> {
                throw new CompileError(
                        routine.span(), foreign.name() + " is a C function, which Java cannot call: use --target c");
            });
        }
        JavaClass printed =
                new JavaClass(outlined(Passes.prepare(program, options, Operands.LINED_UP)), options.sourceName());
        return new GeneratedProgram(printed.name(), printed.text(), printed.origins());
    }

    private static Program outlined(Program program) {
        List<Routine> routines = program.all().stream()
                .flatMap(routine -> Outlining.outline(routine).stream())
                .toList();
        return new Program(routines.get(0), routines.subList(1, routines.size()), program.onEveryRank());
    }
}
