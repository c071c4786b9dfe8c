package ropewalk.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.export.Bundle;
import ropewalk.verify.JavaSource;

class ProgramCacheTest {
    @TempDir
    Path folder;

    @Test
    void aCacheThatCannotBeWrittenIsNamedWithTheWayOut() throws IOException {
        Path file = Files.createFile(folder.resolve("in the way"));
        assertThatThrownBy(() -> new ProgramCache(file.resolve("programs")).folderOf(Bundle.EMPTY))
                .hasMessageContainingAll("cannot build in " + file, "XDG_CACHE_HOME");
    }

    @Test
    void compilesOnlyWhatChanged() throws IOException {
        Path jar = jar(folder, "class A {}");
        try (ZipOutputStream planted = new ZipOutputStream(Files.newOutputStream(jar))) {
            planted.putNextEntry(new ZipEntry("planted"));
        }

        assertThat(entries(jar(folder, "class A {}"))).containsExactly("planted");
        assertThat(entries(jar(folder, "class A { }"))).containsExactly("A.class");
    }

    @Test
    void translatesOnlyForOtherWords() throws IOException {
        Translation first = new Translation(new GeneratedProgram("A", "class A {} // é"), "a warning\n");
        Translation second = new Translation(new GeneratedProgram("B", "class B {}"), "");
        new ProgramCache(folder).translation(List.of("ab", "c"), () -> first);

        assertThat(new ProgramCache(folder).translation(List.of("ab", "c"), () -> second))
                .isEqualTo(first);
        assertThat(new ProgramCache(folder).translation(List.of("a", "bc"), () -> second))
                .isEqualTo(second);
    }

    @Test
    void replacesAJarThatWasCutShort() throws IOException {
        Files.write(jar(folder, "class A {}"), new byte[] {'P', 'K'});

        assertThat(entries(jar(folder, "class A {}"))).containsExactly("A.class");
    }

    @Test
    void dropsWhatHasLongBeenUnused() throws IOException {
        Path old = Files.setLastModifiedTime(jar(folder, "class A {}"), FileTime.fromMillis(0));

        assertThat(jar(folder, "class A { }")).exists();
        assertThat(old).doesNotExist();
    }

    @Test
    void worksWhereItCannotWrite() throws IOException {
        Path blocked = Files.createFile(folder.resolve("file")).resolve("cache");

        assertThat(entries(jar(blocked, "class A {}"))).containsExactly("A.class");
    }

    @Test
    void severalMayCompileTheSameProgramAtOnce() throws InterruptedException, ExecutionException {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        Callable<List<String>> compile = () -> entries(jar(folder, "class A {}"));
        for (Future<List<String>> entries : pool.invokeAll(Collections.nCopies(4, compile))) {
            assertThat(entries.get()).containsExactly("A.class");
        }
        pool.shutdown();
        assertThat(folder.toFile().list()).hasSize(1);
    }

    private static Path jar(Path folder, String text) throws IOException {
        return new ProgramCache(folder).jar(List.of(new JavaSource("A", text)), List.of());
    }

    private static List<String> entries(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
