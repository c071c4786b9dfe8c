package ropewalk.export;

import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.choice.Choices;
import ropewalk.choice.PlanFile;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.JavaTarget;
import ropewalk.codegen.Options;
import ropewalk.codegen.sisal.SisalProgram;
import ropewalk.codegen.sisal.SisalTarget;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.compile.Compilation;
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
    public Bundle project(Compilation given) {
        Compilation compilation = withoutPaths(given);
        Optional<SisalProgram> sisal = sisal(compilation);
        Bundle code = sisal.map(spmd -> of(Target.JAVA, site)
                        .runnable(spmd.compilation())
                        .with(spmd.source().name(), spmd.source().text())
                        .with(spmd.source().name().replaceFirst("sis$", "if1"), spmd.if1()))
                .orElseGet(() -> runnable(compilation));
        Map<String, String> sources = byFileName(compilation.sources());
        String plan = fileName(compilation.sources().get(0)).replaceFirst("\\.[^.]*$", "") + ".plan.toml";
        Choices pinned =
                PinnedPlan.of(compilation, sisal.map(SisalProgram::plan).orElseGet(compilation::plan));
        return code.with("source/", sources)
                .with("source/" + plan, PlanFile.write(pinned))
                .with("README.md", Readme.of(this, compilation, code, command(compilation, sources.keySet(), plan)));
    }

    /** The positions in an export's messages name its own copies of the sources, and not the user's folders. */
    private static Compilation withoutPaths(Compilation given) {
        // Faults in the source are still reported under the paths that the user gave.
        given.module();
        List<Source> copies = byFileName(given.sources()).entrySet().stream()
                .map(file -> new Source(file.getKey(), file.getValue()))
                .toList();
        return new Compilation(copies, given.settings());
    }

    /** Only what it takes to build and run. */
    public Bundle runnable(Compilation compilation) {
        if (target != Target.C) {
            return JavaProject.of(
                    java(compilation),
                    JavaProject.MPJ_MAIN,
                    site,
                    compilation.settings().ranks());
        }
        return library
                ? CProject.library(compilation, options(compilation), byFileName(cFiles), site)
                : CProject.program(compilation, options(compilation), byFileName(cFiles), site);
    }

    /** The class that runs for the targets Java and SISAL. */
    public GeneratedProgram java(Compilation compilation) {
        Compilation running = sisal(compilation).map(SisalProgram::compilation).orElse(compilation);
        return JavaTarget.generate(Spmd.lower(running.plan()), options(running));
    }

    /** For the target SISAL, the program that runs in the compilation's place, and whose plan a run's record follows. */
    public Optional<SisalProgram> sisal(Compilation compilation) {
        return target == Target.SISAL ? Optional.of(SisalTarget.generate(compilation)) : Optional.empty();
    }

    private static Options options(Compilation compilation) {
        return new Options(
                compilation.settings().plain(), fileName(compilation.sources().get(0)));
    }

    private String command(Compilation compilation, Set<String> sources, String plan) {
        List<String> words = new ArrayList<>(List.of("ropewalk", "export"));
        sources.forEach(name -> words.add("source/" + name));
        byFileName(cFiles).keySet().forEach(name -> words.add("user/" + name));
        words.addAll(List.of(
                "--plan", "source/" + plan, "--entry", compilation.entry().name()));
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
    private static Map<String, String> byFileName(List<Source> sources) {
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

    private static String fileName(Source source) {
        return new File(source.name()).getName();
    }
}
