package ropewalk.export;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import ropewalk.codegen.GeneratedProgram;

/** A Java class with all that it needs to build and run. */
final class JavaProject {
    static final String MPJ_MAIN = "ropewalk.mpj.MpjMain";

    private JavaProject() {}

    /** The main class is what each rank runs under MPJ Express across machines. */
    static Bundle of(GeneratedProgram program, String mainClass, Site site, int ranks) {
        SortedMap<String, String> runtime = Resources.folder("ropewalk/export/runtime");
        runtime.remove("package-info.java");
        runtime.replaceAll((name, text) -> withoutAnnotations(text));
        Bundle sources = Bundle.EMPTY
                .with("src/" + program.className() + ".java", program.text())
                .with("src/ropewalk/runtime/", runtime);
        Bundle binding = Bundle.EMPTY.with("src/ropewalk/mpj/", Resources.folder("ropewalk/mpj"));
        List<String> flags = new ArrayList<>(JvmOptions.ALL);
        flags.addAll(Words.split(site.javaFlags()));
        String windows = Resources.filled(
                "java/run.cmd",
                Map.of("flags", "\"" + String.join("\" \"", JvmOptions.ALL) + "\"", "program", program.className()));
        return new Scripts(site)
                .set("java_flags", flags)
                .set("program", program.className())
                .set("mpj_main", mainClass)
                .set("sources", sources.files().keySet())
                .set("mpj_sources", binding.files().keySet())
                .addTo(sources.with("", binding.files()), "java/run.sh", ranks)
                .with("run.cmd", windows.replace("\n", "\r\n"));
    }

    /** They would be the support library's only dependency. */
    private static String withoutAnnotations(String source) {
        return source.replaceAll("import org\\.jspecify\\..*\n", "").replaceAll("@Nullable\\s*", "");
    }
}
