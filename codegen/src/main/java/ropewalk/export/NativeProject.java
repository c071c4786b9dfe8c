package ropewalk.export;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ropewalk.c.Preprocessing;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Unit;
import ropewalk.source.Source;

/**
 * Files for the user's own C or Fortran compiler.
 *
 * @param units the files to compile, in order
 * @param flags all that they need besides the user's choice of optimisation
 */
public record NativeProject(Bundle files, List<String> units, Compiler compiler, List<String> flags) {
    /** A compiler's usual name, and the variables that name another and give it flags. */
    public enum Compiler {
        C("cc", "CC", "CFLAGS"),
        MPI("mpicc", "MPICC", "CFLAGS"),
        FORTRAN("gfortran", "FC", "FFLAGS");

        public final String command;
        public final String variable;
        public final String flagsVariable;

        Compiler(String command, String variable, String flagsVariable) {
            this.command = command;
            this.variable = variable;
            this.flagsVariable = flagsVariable;
        }
    }

    /** The user's files with their regions replaced. */
    public static NativeProject dropIn(ImperativeCompilation compilation, Target target) {
        Map<String, GeneratedProgram> generated = DropIns.of(compilation, target);
        Map<String, String> texts = new LinkedHashMap<>();
        generated.forEach((name, program) -> texts.put(name, program.text()));
        return of(
                compilation,
                texts,
                target == Target.C,
                switch (target) {
                    case OPENMP -> List.of("-fopenmp");
                    case OPENACC -> List.of("-fopenacc");
                    default -> List.of();
                });
    }

    /** The user's files as they are, to compare a drop-in with. */
    public static NativeProject original(ImperativeCompilation compilation) {
        return of(compilation, Export.byFileName(compilation.sources()), false, List.of());
    }

    private static NativeProject of(
            ImperativeCompilation compilation, Map<String, String> texts, boolean mpi, List<String> own) {
        List<String> flags = new ArrayList<>(own);
        Preprocessing preprocessing = compilation.settings().preprocessing();
        // The copies are compiled elsewhere, and must still find what lies beside the originals.
        compilation.sources().forEach(source -> flags.addAll(List.of("-iquote", folderOf(source))));
        preprocessing.includes().forEach(folder -> flags.add("-I" + folder.toAbsolutePath()));
        preprocessing.defines().forEach((name, value) -> flags.add("-D" + name + "=" + value));
        return new NativeProject(
                Bundle.EMPTY.with("", texts),
                texts.keySet().stream().filter(name -> !name.endsWith(".h")).toList(),
                compilation.language().isFortran() ? Compiler.FORTRAN : mpi ? Compiler.MPI : Compiler.C,
                flags);
    }

    private static String folderOf(Source source) {
        return String.valueOf(new File(source.name()).getAbsoluteFile().getParent());
    }

    /** The flags that name no folder of this computer. */
    List<String> portableFlags() {
        return flags.stream()
                .filter(flag -> flag.startsWith("-f") || flag.startsWith("-D"))
                .toList();
    }

    /** With every parallel loop forked, however little work it has, so that small sizes try the parallel code. */
    public NativeProject alwaysForking() {
        return new NativeProject(
                files,
                units,
                compiler,
                Stream.concat(flags.stream(), Stream.of("-DRW_GRAIN=0")).toList());
    }

    static boolean canDrive(Kernel kernel) {
        return !kernel.prints();
    }

    /** With a main program that calls the kernel, in place of any that the user's files have. */
    public NativeProject driving(ImperativeCompilation compilation) {
        Kernel kernel = compilation.kernel().runnable();
        if (!canDrive(kernel)) {
            throw new UnfitExport(
                    kernel.procedure().name() + " prints, so this target runs it only as part of a main program");
        }
        int position = compilation.units().stream()
                .map(Unit::source)
                .toList()
                .indexOf(kernel.unit().source());
        String file = List.copyOf(DropIns.namesOf(compilation)).get(position);
        List<String> compiled = new ArrayList<>(List.of(KernelDriver.CALL, KernelDriver.MAIN));
        List<String> all = new ArrayList<>(flags);
        if (compiler == Compiler.MPI) {
            compiled.add(units.get(units.size() - 1));
        } else if (compiler == Compiler.FORTRAN) {
            compiled.set(0, FortranDriver.CALL);
            compiled.add(1, file);
            if (kernel.unit().procedures().stream().anyMatch(Procedure::main)) {
                // The file's main program then loses to the driver's. Apple's linker has no such option.
                boolean apple = System.getProperty("os.name").startsWith("Mac");
                all.add(apple ? "-DRW_BEFORE_MAIN" : "-Wl,--allow-multiple-definition");
            }
            Collections.reverse(compiled);
        }
        return new NativeProject(files.with("", KernelDriver.of(kernel, file).files()), compiled, compiler, all);
    }
}
