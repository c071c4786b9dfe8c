package ropewalk.sisal.assist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** A text with a caret, which tests write as ‸. */
record Marked(String text, int caret) {
    static Marked of(String marked) {
        return new Marked(marked.replace("‸", ""), marked.indexOf('‸'));
    }

    /** A file whose last function has this text, from line 6, and no more. */
    static Marked inMain(String rest) {
        return of("""
                define main
                type Point = record[x, y: integer]; type Row = array[real];
                type Shape = union[none; side: integer]
                function twice(k: integer returns integer) 2 * k end function
                function main(n: integer; v: Row; p: Point; s: Shape returns integer)
                """ + rest);
    }

    /** The programs of the thesis, and those that test the front end. */
    static List<Source> programs() throws IOException {
        List<Source> programs = new ArrayList<>();
        for (String folder : List.of("sample-programs/thesis", "test-support/data")) {
            try (Stream<Path> files = Files.walk(Repository.path(folder))) {
                files.filter(file -> file.toString().endsWith(".sis"))
                        .sorted()
                        .map(file -> new Source(file.getFileName().toString(), Repository.read(file)))
                        .filter(Marked::compiles)
                        .forEach(programs::add);
            }
        }
        assertThat(programs).hasSizeGreaterThan(20);
        return programs;
    }

    Source source() {
        return new Source("a.sis", text);
    }

    private static boolean compiles(Source source) {
        try {
            SisalFrontEnd.compile(source);
            return true;
        } catch (CompileError e) {
            return false;
        }
    }
}
