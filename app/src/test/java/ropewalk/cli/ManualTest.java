package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.app.Main;
import ropewalk.export.Words;
import ropewalk.launch.EngineKind;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** Runs the commands that the manual shows, and follows its links. */
class ManualTest {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(#.*)|(\\S+)");
    private static final Pattern LINK = Pattern.compile("]\\(([^)#]*)(?:#([^)]*))?\\)");
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```\\w*\n(.*?)^```$");
    private static final String CALL = "(\\./)?ropewalk [a-z].*";
    private static final Set<String> BEFORE_A_FILE = Set.of("-o", "--trace", "--stats", "--plan", "--input", "--npy");

    @TempDir
    Path folder;

    static List<Path> pages() {
        return Stream.concat(
                        Stream.of(Repository.path("README.md"), Repository.path("CHANGELOG.md")),
                        Repository.files("docs", ".md").stream())
                .toList();
    }

    /** The blocks that call Ropewalk. A cluster's commands need one, so the cluster tests make them. */
    private static Stream<List<String>> examples() {
        return pages().stream()
                .flatMap(page -> BLOCK.matcher(Repository.read(page)).results())
                .map(block -> block.group(1)
                        .lines()
                        .filter(line -> !line.matches("(mvn .*|\\./ropewalk +#.*|.*(--cluster|ropewalk jobs).*)"))
                        .toList())
                .filter(lines -> lines.stream().anyMatch(line -> line.matches("(.*\\| )?" + CALL)));
    }

    private static boolean needsShell(List<String> lines) {
        return !lines.stream().allMatch(line -> line.matches(CALL));
    }

    static Stream<String> commands() {
        return examples().filter(lines -> !needsShell(lines)).flatMap(List::stream);
    }

    static Stream<String> scripts() {
        return examples().filter(ManualTest::needsShell).map(lines -> String.join("\n", lines));
    }

    /** In a folder that is the home too, and that has the launcher and the samples as a checkout has. */
    @ParameterizedTest
    @MethodSource("scripts")
    void aScriptSucceeds(String script) throws IOException {
        OutsideProgram.require("gcc and Open MPI", Finished.canRun("bash", "cc", "mpicc", "mpirun"));
        OutsideProgram.require(
                "NumPy",
                Finished.run(List.of("sh", "-c", "/usr/bin/python3 -c 'import numpy'"), "")
                                .status()
                        == 0);
        Path samples = Files.createSymbolicLink(
                folder.resolve("sample-programs"),
                Repository.path("sample-programs").toAbsolutePath());
        String java = Words.join(Finished.java(List.of(), Main.class));
        Files.writeString(folder.resolve("ropewalk"), "#!/bin/sh\nexec " + java + " \"$@\"\n")
                .toFile()
                .setExecutable(true);
        String setUp = """
                cd "$0"
                export HOME=$0 XDG_CACHE_HOME=$0/cache PATH=$0:/usr/bin:$PATH CFLAGS=-O0
                export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
                mpicc() { command mpicc "$@" -O0; }
                """;
        Finished run =
                Finished.run(List.of("bash", "-e", "-o", "pipefail", "-c", setUp + script, folder.toString()), "");
        Files.delete(samples);
        assertThat(run.status()).as(run.err()).isZero();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandSucceeds(String line) throws IOException {
        OutsideProgram.require(
                "gcc and Open MPI",
                !line.matches(".*(tune|--target (c|open)).*") || Finished.canRun("cc", "mpicc", "mpirun"));
        OutsideProgram.require("MPJ Express", !line.contains("--engine mpj") || EngineKind.MPJ.isInstalled());
        // The manual's grading example reads a folder of plans.
        Files.writeString(Files.createDirectory(folder.resolve("handed-in")).resolve("ada.plan.toml"), "format = 1\n");
        List<String> words = new ArrayList<>();
        Matcher word = WORD.matcher(line);
        while (word.find() && word.group(2) == null) {
            words.add(
                    word.group(1) != null
                            ? word.group(1)
                            : located(word.group(3), words.isEmpty() ? "" : words.get(words.size() - 1)));
        }
        String input = words.contains("<") ? Repository.read(Path.of(words.get(words.indexOf("<") + 1))) : "";
        Call call = Call.withInput(
                input,
                words.stream()
                        .skip(1)
                        .takeWhile(each -> !each.matches("[<>|]|&&"))
                        .toArray());
        assertThat(call.status()).as(call.err()).isZero();
    }

    private String located(String word, String before) {
        if (word.contains("/") && Files.exists(Repository.path(word))) {
            return Repository.path(word).toString();
        }
        return BEFORE_A_FILE.contains(before) || Files.exists(folder.resolve(word))
                ? folder.resolve(word).toString()
                : word;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void eachLinkLeadsSomewhere(Path page) {
        LINK.matcher(Repository.read(page).replaceAll("(?s)```.*?```|`[^`\n]*`", ""))
                .results()
                .filter(link -> !link.group(1).contains(":"))
                .forEach(link -> {
                    Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                    assertThat(target).exists();
                    if (link.group(2) != null) {
                        assertThat(Repository.read(target)
                                        .lines()
                                        .filter(line -> line.startsWith("#"))
                                        .map(heading -> heading.replaceAll("[^\\w -]", "")
                                                .strip()
                                                .toLowerCase(Locale.ROOT)
                                                .replace(' ', '-')))
                                .as(link.group())
                                .contains(link.group(2));
                    }
                });
    }

    @Test
    void theReadmeListsEveryPage() {
        assertThat(Repository.files("docs", ".md"))
                .allSatisfy(page -> assertThat(Repository.read(Repository.path("README.md")))
                        .contains("docs/" + page.getFileName()));
    }
}
