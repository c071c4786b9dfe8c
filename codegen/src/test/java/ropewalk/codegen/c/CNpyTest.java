package ropewalk.codegen.c;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.Choices;
import ropewalk.codegen.c.Mpi.Ended;
import ropewalk.compile.Compilation;
import ropewalk.cost.RunRecord;
import ropewalk.mapping.Mapping;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** .npy files, against those that NumPy itself writes. */
class CNpyTest {
    private static final String PYTHON = "/usr/bin/python3";

    @TempDir
    Path folder;

    private void numpy(String script) {
        OutsideProgram.require("Python", Files.isExecutable(Path.of(PYTHON)));
        Ended ended = Mpi.execute(folder, List.of(PYTHON, "-c", "import numpy as np\n" + script), "", Map.of());
        OutsideProgram.require("NumPy", !ended.errors().contains("No module named 'numpy'"));
        assertThat(ended).isEqualTo(new Ended(0, "", ""));
    }

    private CProgram transpose(String element, Choices choices) {
        Compilation free = CProgram.compilation("test.sis", """
                define main
                function main(n: integer; a: array[array[%s]] returns array[array[%1$s]], integer)
                  for j in 1, 7 cross i in 0, n returns array of a[i,j] end for, n
                end function
                """.formatted(element));
        return CProgram.of(free.with(free.settings().withChoices(choices)), Mpi.OPEN_MPI, folder);
    }

    private static String[] files(String input) {
        return new String[] {"--npy", "A=" + input + ".npy@0,1", "--npy-out", "1=out.npy", "--record", "record"};
    }

    @Test
    void eachRankReadsAndWritesItsOwnPart() throws IOException {
        numpy("""
                a = np.arange(35).reshape(5, 7) * 7 - 100
                np.save('plain', a.astype('<f4'))
                np.save('swapped', np.asfortranarray(a.astype('>i2')))
                with open('wide.npy', 'wb') as f: np.lib.format.write_array(f, a.astype('<f8'), version=(2, 0))
                np.save('expected', np.ascontiguousarray(a.T, dtype='<f4'))""");
        CProgram program = transpose("real", Choices.NONE.decomposing("1 1").mapping(Mapping.parse("block-cyclic:2")));
        for (String input : List.of("plain", "swapped", "wide")) {
            Files.deleteIfExists(folder.resolve("out.npy"));
            assertThat(program.output(3, "4", files(input))).isEqualTo("4 \n");
            assertThat(folder.resolve("out.npy")).hasSameBinaryContentAs(folder.resolve("expected.npy"));
            RunRecord record = RunRecord.parse(Repository.read(folder.resolve("record")));
            assertThat(record.scatterBytes() + record.gatherBytes()).isZero();
        }
    }

    @Test
    void aProgramThatIsNotDistributedTakesFilesToo() {
        numpy("""
                np.save('truths', np.array([True, False, True]))
                np.save('text', np.array([104, 105], dtype='u1'))
                np.save('expected', np.array([b'h', b'i', b'!']))""");
        CProgram program = CProgram.of("""
                define main
                function main(t: array[boolean]; s: array[character] returns array[boolean], array[character])
                  t, s || "!"
                end function
                """, folder);
        program.output(
                2, "", "--npy", "t=truths.npy", "--npy", "s=text.npy", "--npy-out", "1=t.npy", "--npy-out", "2=s.npy");
        assertThat(folder.resolve("t.npy")).hasSameBinaryContentAs(folder.resolve("truths.npy"));
        assertThat(folder.resolve("s.npy")).hasSameBinaryContentAs(folder.resolve("expected.npy"));
    }

    @Test
    void aFileThatDoesNotFitIsRefusedAndTheOutputIsKept() {
        numpy("""
                a = np.zeros((5, 7), dtype='<i8')
                a[4, 6] = 2 ** 31
                np.save('large', a)
                np.save('floats', a.astype('f4'))
                open('short.npy', 'wb').write(open('large.npy', 'rb').read()[:-1])
                open('out.npy', 'w').write('earlier')""");
        CProgram program = transpose("integer", Choices.NONE);
        assertThat(program.fault(3, "4", files("large")))
                .isEqualTo("large.npy: error: a[4,7] is the int64 2147483648, which does not fit in a 32-bit integer");
        assertThat(program.fault(2, "4", files("floats")))
                .isEqualTo(
                        "floats.npy: error: a is an array[array[integer]], but the file holds float32 of shape (5, 7)");
        assertThat(program.fault(2, "4", files("short"))).contains("the file is cut short");
        assertThat(program.fault(2, "4", files("./out")))
                .isEqualTo("out.npy: error: cannot write the file: this run reads it");
        assertThat(program.fault(2, "4", "--npy", "a=large.npy", "--npy-out", "1=absent/out.npy"))
                .startsWith("absent/out.npy: error: cannot write the file");
        assertThat(folder.resolve("out.npy")).hasContent("earlier");
        assertThat(folder).isDirectoryNotContaining("glob:**.part");
    }
}
