package ropewalk.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;
import ropewalk.c.Preprocessing;
import ropewalk.compile.Settings;

/** The options of C's preprocessor. */
final class PreprocessorOptions {
    @Option(names = "-I", paramLabel = "DIR", description = "For C: look for headers in this folder. Repeatable.")
    private List<Path> includes = new ArrayList<>();

    @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "For C: define a macro. Repeatable.")
    private List<String> definitions = new ArrayList<>();

    Settings settings() {
        Map<String, String> defines = new LinkedHashMap<>();
        for (String definition : definitions) {
            String[] sides = definition.split("=", 2);
            if (!sides[0].matches("[A-Za-z_]\\w*(\\([\\w\\s,.]*\\))?")) {
                throw Failure.wrongCall("-D: '" + definition + "' is not a macro's name with a value, as in N=100");
            }
            defines.put(sides[0], sides.length == 2 ? sides[1] : "1");
        }
        return Settings.DEFAULT.withPreprocessing(new Preprocessing(List.copyOf(includes), defines));
    }
}
