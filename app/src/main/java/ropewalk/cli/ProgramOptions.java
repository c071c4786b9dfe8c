package ropewalk.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import ropewalk.compile.Settings;

/** The options that decide what is compiled. */
final class ProgramOptions {
    @Option(
            names = "--entry",
            paramLabel = "NAME",
            description = "The function to start from (default: the one that %%$entry= names, or main).")
    private @Nullable String entry;

    @Option(names = "--plain", description = "Leave the loops as they are written: no loop optimisation.")
    private boolean plain;

    @Mixin
    private PreprocessorOptions preprocessor = new PreprocessorOptions();

    Settings settings() {
        return preprocessor.settings().withEntry(entry).withPlain(plain);
    }
}
