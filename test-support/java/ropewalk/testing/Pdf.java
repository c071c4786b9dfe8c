package ropewalk.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** A document that pdflatex has compiled without an error, and that Poppler reads back. */
public record Pdf(Path file, String log) {
    public static Pdf compile(Path tex) throws InterruptedException {
        String name = tex.getFileName().toString();
        String log = run(tex, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", name);
        return new Pdf(Repository.sibling(tex, ".pdf"), log);
    }

    /** Each page ends in a form feed. */
    public String text() throws InterruptedException {
        return run(file, "pdftotext", "-enc", "UTF-8", "-layout", file.toString(), "-");
    }

    /** The first page as a PNG. */
    public Path picture(int dotsPerInch) throws InterruptedException {
        String stem = Repository.stem(file);
        run(file, "pdftoppm", "-png", "-singlefile", "-r", String.valueOf(dotsPerInch), file.toString(), stem);
        return Repository.sibling(file, ".png");
    }

    private static String run(Path beside, String... command) throws InterruptedException {
        try {
            Process process = new ProcessBuilder(List.of(command))
                    .directory(beside.resolveSibling(".").toFile())
                    .redirectErrorStream(true)
                    .start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            assertEquals(0, process.waitFor(), output);
            return output;
        } catch (IOException e) {
            OutsideProgram.require(command[0], false);
            throw new AssertionError(e);
        }
    }
}
