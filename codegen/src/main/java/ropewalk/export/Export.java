package ropewalk.export;

import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import ropewalk.c.CText;
import ropewalk.c.Preprocessing;
import ropewalk.choice.PlanFile;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.JavaTarget;
import ropewalk.codegen.Options;
import ropewalk.codegen.c.CFile;
import ropewalk.codegen.c.CTarget;
import ropewalk.codegen.sisal.SisalProgram;
import ropewalk.codegen.sisal.SisalTarget;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.codegen.spread.SpreadProgram;
import ropewalk.compile.Compilation;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.ir.Program;
import ropewalk.source.Language;
import ropewalk.source.Source;

/**
 * How a program is to be exported. Its methods throw {@link UnfitExport}, with a message for the user,
 * if these choices do not suit the program.
 *
 * @param library whether to make C with a header and no main
 * @param cFiles the user's C sources and headers, which define the {@code %$c=} globals
 */
public record Export(Target target, boolean library, List<Source> cFiles, Site site) {
    public Export {
        if (library && target != Target.C) {
            throw new UnfitExport("a library is made only for the target c");
        }
        if (!cFiles.isEmpty() && target != Target.C) {
            throw new UnfitExport(cFiles.get(0).name() + " can be linked only for the target c");
        }
    }

    public static Export of(Target target, Site site) {
        return new Export(target, false, List.of(), site);
    }

    /** The whole project, with its README, its source and its plan. */
    public Bundle project(Compiled given) {
        Compiled named = withoutPaths(given);
        Compiled compilation = library && named instanceof Compilation whole ? whole.inBlocks() : named;
        Optional<SisalProgram> sisal = sisal(compilation);
        Map<String, String> sources = byFileName(compilation.sources());
        String plan = fileName(compilation.sources().get(0)).replaceFirst("\\.[^.]*$", "") + ".plan.toml";
        String command = command(compilation, sources.keySet(), plan);
        Bundle origin = Bundle.EMPTY
                .with("source/", sources)
                .with("source/" + plan, PlanFile.write(PinnedPlan.of(compilation, sisal)));
        if (given instanceof ImperativeCompilation imperative && isDropIn(given)) {
            NativeProject project = NativeProject.dropIn(imperative, target);
            Map<String, String> headers = localHeaders(imperative);
            return origin.with("", headers)
                    .with("source/", headers)
                    .with("", project.files().files())
                    .with("run.sh", DropInScript.of(imperative, project))
                    .with("README.md", Readme.ofDropIn(target, imperative, project, command));
        }
        Bundle code = sisal.map(spmd -> of(Target.JAVA, site)
                        .runnable(spmd.compilation())
                        .with(spmd.source().name(), spmd.source().text())
                        .with(spmd.source().name().replaceFirst("sis$", "if1"), spmd.if1()))
                .orElseGet(() -> runnable(compilation));
        return origin.with("", code.files()).with("README.md", Readme.of(this, compilation, code, command));
    }

    /** A copy of a C file finds these only if they come along. */
    private static Map<String, String> localHeaders(ImperativeCompilation program) {
        Map<String, String> headers = new TreeMap<>();
        program.readings().forEach(file -> file.cText().map(CText::localHeaders).ifPresent(headers::putAll));
        // An included C file would be compiled a second time by *.c.
        headers.keySet().removeIf(name -> name.matches("[^/]*\\.c"));
        return headers;
    }

    /** Whether a program is exported as the user's own files, with only their regions replaced. */
    public boolean isDropIn(Compiled program) {
        return program instanceof ImperativeCompilation imperative
                && (target.sharesMemory() || (target == Target.C && imperative.language() == Language.C));
    }

    /** The program, if it is a drop-in with a main of its own, and no kernel is named to be run in its place. */
    public Optional<ImperativeCompilation> wholeProgram(Compiled compiled) {
        return compiled instanceof ImperativeCompilation program
                        && isDropIn(program)
                        && program.hasMain()
                        && program.settings().entry() == null
                ? Optional.of(program)
                : Optional.empty();
    }

    /** Whether the kernel can run by itself, from FIBRE to FIBRE. */
    public boolean runsKernelOf(ImperativeCompilation program) {
        return !target.sharesMemory() || NativeProject.canDrive(program.kernel());
    }

    /** Throws {@link UnfitExport} unless the target suits the program's language. */
    public Export check(Compiled program) {
        boolean imperative = program instanceof ImperativeCompilation;
        if (imperative && (target == Target.SISAL || library)) {
            throw new UnfitExport((library ? "a library" : "the target sisal") + " is only for SISAL programs");
        } else if (!imperative && target.sharesMemory()) {
            throw new UnfitExport("the target " + target.name().toLowerCase(Locale.ROOT)
                    + " is for C, Fortran and the loop language; SISAL runs in parallel with java or c");
        }
        return this;
    }

    /** The positions in an export's messages name its own copies of the sources, and not the user's folders. */
    private static Compiled withoutPaths(Compiled given) {
        // Faults in the source are still reported under the paths that the user gave.
        given.check();
        if (given.sources().get(0).language() == Language.C) {
            // Its headers are found by its path.
            return given;
        }
        List<Source> copies = byFileName(given.sources()).entrySet().stream()
                .map(file -> new Source(file.getKey(), file.getValue()))
                .toList();
        boolean renamed = !given.sources().stream()
                .map(Source::name)
                .toList()
                .equals(copies.stream().map(Source::name).toList());
        return renamed ? Compiled.of(copies, given.settings()) : given;
    }

    /** Only what it takes to build and run. */
    public Bundle runnable(Compiled compilation) {
        if (target != Target.C) {
            return JavaProject.of(
                    java(compilation),
                    JavaProject.MPJ_MAIN,
                    site,
                    compilation.settings().ranks());
        }
        return library && compilation instanceof Compilation sisal
                ? CProject.library(sisal.inBlocks(), options(sisal), byFileName(cFiles), site)
                : CProject.program(c(compilation), compilation.settings().ranks(), byFileName(cFiles), site);
    }

    /** The class that runs for the targets Java and SISAL. */
    public GeneratedProgram java(Compiled compilation) {
        Compiled running =
                sisal(compilation).<Compiled>map(SisalProgram::compilation).orElse(compilation);
        return JavaTarget.generate(spmd(running), options(running));
    }

    /** The program from FIBRE to FIBRE for the target C. */
    public CFile c(Compiled compilation) {
        return CTarget.generate(spmd(compilation), options(compilation));
    }

    private static Program spmd(Compiled program) {
        return program.match(sisal -> Spmd.lower(sisal.plan()), SpreadProgram::of);
    }

    /** For the target SISAL, the program that runs in the compilation's place, and whose plan a run's record follows. */
    public Optional<SisalProgram> sisal(Compiled program) {
        return target == Target.SISAL && program instanceof Compilation compilation
                ? Optional.of(SisalTarget.generate(compilation))
                : Optional.empty();
    }

    private static Options options(Compiled compilation) {
        // An imperative program's loops are optimised by their schedules.
        return new Options(
                compilation.settings().plain() || compilation instanceof ImperativeCompilation,
                fileName(compilation.sources().get(0)));
    }

    private String command(Compiled compilation, Set<String> sources, String plan) {
        List<String> words = new ArrayList<>(List.of("ropewalk", "export"));
        sources.forEach(name -> words.add("source/" + name));
        byFileName(cFiles).keySet().forEach(name -> words.add("user/" + name));
        words.addAll(List.of("--plan", "source/" + plan));
        if (!isDropIn(compilation)) {
            words.addAll(List.of("--entry", compilation.entryName()));
        }
        Preprocessing preprocessing = compilation.settings().preprocessing();
        preprocessing.includes().forEach(folder -> words.add("-I" + folder));
        preprocessing.defines().forEach((name, value) -> words.add("-D" + name + "=" + value));
        words.addAll(List.of("--np", Integer.toString(compilation.settings().ranks())));
        words.addAll(List.of("--target", target.name().toLowerCase(Locale.ROOT)));
        if (library) {
            words.add("--library");
        }
        if (compilation.settings().plain()) {
            words.add("--plain");
        }
        words.addAll(List.of("-o", "again"));
        return Words.join(words);
    }

    /** In order. Where two files have one name, the later gets a number before it. */
    static Map<String, String> byFileName(List<Source> sources) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Source source : sources) {
            String name = fileName(source);
            for (int number = 2; texts.containsKey(name); number++) {
                name = number + "-" + fileName(source);
            }
            texts.put(name, source.text());
        }
        return texts;
    }

    /** Fit for an #include, apart from the support files, and with an ending that gcc reads as Ropewalk does. */
    private static String fileName(Source source) {
        return new File(source.name())
                .getName()
                .replaceAll("[\"\\p{Cc}]", "_")
                .replaceFirst("(?i)^rw_(?=.*\\.(c|f90|loop)$)", "my_$0")
                .replaceFirst("\\.C$", ".c")
                .replaceFirst("(?i)\\.f77$", ".f");
    }
}
