package ropewalk.export;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.codegen.Options;
import ropewalk.codegen.c.CFile;
import ropewalk.codegen.c.CSupport;
import ropewalk.codegen.c.CTarget;
import ropewalk.compile.Compilation;

/** C files with the scripts that build them with mpicc and run them with mpirun. */
final class CProject {
    private CProject() {}

    static Bundle program(CFile program, int ranks, Map<String, String> userFiles, Site site) {
        return of(stemOf(program), sources(List.of(program), CSupport.program(), userFiles), false, site, ranks);
    }

    static Bundle library(Compilation compilation, Options options, Map<String, String> userFiles, Site site) {
        List<CFile> library = CTarget.library(compilation.plan(), options);
        return of(
                stemOf(library.get(0)),
                sources(library, CSupport.library(), userFiles),
                true,
                site,
                compilation.settings().ranks());
    }

    private static String stemOf(CFile file) {
        return file.name().substring(0, file.name().lastIndexOf('.'));
    }

    private static Bundle sources(List<CFile> generated, List<CFile> support, Map<String, String> userFiles) {
        return Bundle.EMPTY
                .with("src/", byName(generated))
                .with("support/", byName(support))
                .with("user/", userFiles);
    }

    private static Map<String, String> byName(List<CFile> files) {
        return files.stream().collect(Collectors.toMap(CFile::name, CFile::text));
    }

    /** The files under {@code support/} are compiled apart, so that they need not be again. */
    static Bundle of(String program, Bundle sources, boolean library, Site site, int ranks) {
        return new Scripts(site)
                .set("compiler", Words.split(site.compiler()))
                .set(
                        "c_flags",
                        Stream.concat(CSupport.FLAGS.stream(), Words.split(site.cFlags()).stream())
                                .toList())
                .set("program", program)
                .set("library", library ? "yes" : "no")
                .set("sources", sources.files().keySet())
                .addTo(sources, "c/run.sh", ranks);
    }
}
