package ropewalk.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import ropewalk.launch.EngineKind;
import ropewalk.testing.OutsideProgram;
import ropewalk.testing.Repository;

/** .npy files from the command line, against those that NumPy itself writes and reads. */
class NpyCommandTest {
    private static final String PYTHON = "/usr/bin/python3";

    @TempDir
    Path folder;

    private Path output() {
        return folder.resolve("out.npy");
    }

    private Process python(String script) throws IOException {
        return new ProcessBuilder(PYTHON, "-c", "import numpy as np\n" + script)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
    }

    private void numpy(String script) throws IOException, InterruptedException {
        OutsideProgram.require("Python", Files.isExecutable(Path.of(PYTHON)));
        Process process = python(script);
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        OutsideProgram.require("NumPy", !said.contains("No module named 'numpy'"));
        assertThat(process.waitFor()).as(said).isZero();
    }

    private Path program(String signature, String body) throws IOException {
        return Files.writeString(
                folder.resolve("p.sis"), "define main\nfunction main(" + signature + ")\n" + body + "\nend function\n");
    }

    private Path transpose(String element) throws IOException {
        String type = "array[array[" + element + "]]";
        return program(
                "a: " + type + " returns " + type, "for j in 1, 7 cross i in 1, 5 returns array of a[i,j] end for");
    }

    private Call run(Path program, String input, Object... more) {
        return Call.of(Stream.concat(
                        Stream.of("run", program, "--npy", "a=" + folder.resolve(input), "--npy-out", "1=" + output()),
                        Stream.of(more))
                .toArray());
    }

    @Test
    void everyVersionOrderAndWidthOfIntegersIsRead() throws IOException, InterruptedException {
        numpy("""
                a = np.arange(35).reshape(5, 7) * 7
                for t in ['<i2', '>i2', '<i4', '>i4', '<i8', '>i8', 'u1', '>u2', '<u4', '>u8']:
                    np.save('in' + t.replace('<', 'l').replace('>', 'b'), a.astype(t))
                np.save('infortran', np.asfortranarray(a))
                for v in 2, 3:
                    with open('inv%d.npy' % v, 'wb') as f: np.lib.format.write_array(f, a, version=(v, 0))
                np.save('expected', np.ascontiguousarray(a.T, dtype='<i4'))
                np.save('small', (a - 119).astype('i1'))
                np.save('negative', np.ascontiguousarray(a.T - 119, dtype='<i4'))""");
        Path program = transpose("integer");
        assertThat(folder.toFile().list((parent, name) -> name.startsWith("in")))
                .hasSize(13)
                .allSatisfy(input -> {
                    Files.deleteIfExists(output());
                    assertThat(run(program, input, "--decompose", "1 1").result())
                            .isBlank();
                    assertThat(output()).hasSameBinaryContentAs(folder.resolve("expected.npy"));
                });
        run(program, "small.npy").result();
        assertThat(output()).hasSameBinaryContentAs(folder.resolve("negative.npy"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"real <f4", "double_real <f8", "boolean ?", "character S1"})
    void eachElementTypeComesBackAsNumPyWritesIt(String types) throws IOException, InterruptedException {
        String[] names = types.split(" ", -1);
        numpy("t = np.dtype('" + names[1] + "')\n" + """
                r = np.random.default_rng(1)
                a = r.normal(size=(5, 7)).astype(t) if t.kind == 'f' else r.integers(0, 2 if t.kind == 'b' else 256, (5, 7), 'u1').view(t)
                if t.kind == 'f': a[0, :3] = np.nan, -np.inf, -0.0
                np.save('a', a.astype(t.newbyteorder('>')))
                np.save('expected', np.ascontiguousarray(a.T))""");
        run(transpose(names[0]), "a.npy", "--decompose", "0 1", "--mapping", "cyclic")
                .result();
        assertThat(output()).hasSameBinaryContentAs(folder.resolve("expected.npy"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"embedded", "mpj"})
    void jacobiAgreesWithNumPy(String engine) throws IOException, InterruptedException {
        OutsideProgram.require("MPJ Express", engine.equals("embedded") || EngineKind.MPJ.isInstalled());
        numpy("a = np.zeros((22, 22)); a[0] = 100; np.save('a b@c', a)");
        Path stats = folder.resolve("stats.json");
        Call call = Call.withInput(
                "20 1000.0",
                "verify",
                Repository.path("sample-programs/thesis/jacobi.sis"),
                "--npy",
                "START=" + folder.resolve("a b@c.npy") + "@0,0",
                "--npy-out",
                "2=" + output(),
                "--stats",
                stats,
                "--engine",
                engine);
        assertThat(call.result()).contains("bit for bit");
        assertThat(stats).content().contains("\"scatterBytes\" : 0,", "\"gatherBytes\" : 0,");
        numpy("""
                a = np.load('a b@c.npy').astype('f4')
                a[1:-1, 1:-1] = (a[:-2, 1:-1] + a[2:, 1:-1] + a[1:-1, :-2] + a[1:-1, 2:]) / 4
                assert np.array_equal(a, np.load('out.npy'))""");
    }

    @Test
    void sequentialProgramsAndWholeArraysUseFilesToo() throws IOException, InterruptedException {
        numpy("np.save('a', np.arange(6, dtype='i4')); np.save('none', np.zeros(0, 'i4'))");
        String signature = "a: array[integer] returns array[integer], integer";
        Path sequential = program(signature, "array_addh(a, 9), array_limh(a)");
        assertThat(run(sequential, "a.npy@-2").result().strip()).isEqualTo("3");
        numpy("assert list(np.load('out.npy')) == [0, 1, 2, 3, 4, 5, 9]");
        assertThat(run(sequential, "none.npy").result().strip()).isEqualTo("0");

        Path whole = program(signature, "array_addh(a, 7), for i in 1, 6 returns value of sum a[i] end for");
        assertThat(run(whole, "a.npy", "--decompose", "1").result().strip()).isEqualTo("15");
        numpy("assert list(np.load('out.npy')) == [0, 1, 2, 3, 4, 5, 7]");
    }

    @Test
    void generatedInputLeavesOutWhatIsInFiles() throws IOException, InterruptedException {
        numpy("np.save('a', np.arange(6))");
        Path sum = program(
                "a: array[integer]; n: integer returns integer", "for i in 1, n returns value of sum a[i] end for");
        assertThat(Call.of("run", sum, "--npy", "a=" + folder.resolve("a.npy"), "--generate", "--param", "n=4")
                        .result()
                        .strip())
                .isEqualTo("6");
    }

    @Test
    void anUnfitFileIsRefusedWithTheCause() throws IOException, InterruptedException {
        numpy("""
                a = np.zeros((5, 7), 'i8')
                np.save('whole', a); np.savez('archive', a); np.save('flat', a.ravel())
                np.save('floats', a + 0.1); np.save('complex', a + 1j); np.save('records', np.zeros(3, 'i4,f4'))
                a[4, 1] = 2**31; np.save('wide', a)
                b = a.astype('u8'); b[4, 1] = 2**64 - 1; np.save('unsigned', b)
                a[4, 1] = 2**24 + 1; np.save('odd', a)""");
        byte[] whole = Files.readAllBytes(folder.resolve("whole.npy"));
        Files.write(folder.resolve("short.npy"), Arrays.copyOf(whole, whole.length - 1));
        Files.write(folder.resolve("shorter.npy"), Arrays.copyOf(whole, 40));
        whole[6] = 4;
        Files.write(folder.resolve("future.npy"), whole);
        Path integers = transpose("integer");
        assertThat("""
                short.npy: the file is cut short: (5, 7) int64 takes 280 bytes, and only 279 follow the header
                shorter.npy: the file is cut short: it ends within its header
                future.npy: the format's version is 4.0
                archive.npz: this is a .npz archive
                p.sis: this is not a .npy file
                missing.npy: cannot read the file: there is no such file
                flat.npy: a is an array[array[integer]], but the file holds int64 of shape (35,)
                floats.npy: a is an array[array[integer]], but the file holds float64 of shape (5, 7)
                complex.npy: the elements are of NumPy's type '<c16'
                records.npy: the elements are records
                wide.npy: a[5,2] is the int64 2147483648, which does not fit in a 32-bit integer
                unsigned.npy: a[5,2] is the uint64 18446744073709551615, which does not fit""".lines())
                .allSatisfy(line -> assertThat(run(integers, line.substring(0, line.indexOf(':')))
                                .failure(1))
                        .contains(line.replaceFirst(":", ": error:")));
        assertThat(run(integers, "whole.npy@1,2147483645").failure(1)).contains("the subscripts do not fit");
        Path reals = transpose("real");
        assertThat(run(reals, "floats.npy").failure(1)).contains("the float64 0.1", ".astype('float32')");
        assertThat(run(reals, "odd.npy").failure(1)).contains("a[5,2] is the int64 16777217");
        assertThat(output()).doesNotExist();
    }

    @Test
    void onlyARunThatSucceedsReplacesAFile() throws IOException {
        Path triangle = program(
                "n, d: integer returns array[integer], array[array[integer]]",
                "for i in 1, n returns array of i / d end for, for i in 1, n cross j in 1, i returns array of j end for");
        Path precious = Files.writeString(folder.resolve("precious"), "precious");
        Files.setPosixFilePermissions(precious, PosixFilePermissions.fromString("rw-------"));
        Files.createSymbolicLink(output(), precious);
        String first = "1=" + output();

        assertThat(Call.withInput("9 0", "run", triangle, "--npy-out", first).failure(1))
                .contains("zero");
        for (String command : new String[] {"run", "verify"}) {
            assertThat(Call.withInput(
                                    "9 1",
                                    command,
                                    triangle,
                                    "--npy-out",
                                    first,
                                    "--npy-out",
                                    "2=" + folder.resolve("t"))
                            .failure(1))
                    .contains("result 2 is ragged", "row [1] has the bounds 1..1, but row [2] has the bounds 1..2");
        }
        assertThat(precious).hasContent("precious");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("p.sis", "precious", "out.npy");

        Call.withInput("9 1", "run", triangle, "--npy-out", first).result();
        assertThat(output()).isSymbolicLink();
        assertThat(precious).hasSize(128 + 9 * 4);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(precious)))
                .isEqualTo("rw-------");
    }

    @Test
    void wrongCallsAreRefusedBeforeTheRun() throws IOException {
        Path program = program("n: integer; a: array[real] returns array[real], integer", "a, n");
        Path a = Files.writeString(folder.resolve("a.npy"), "precious");
        assertThat(run(program, "a.npy@0,0").failure(2)).contains("takes 1 lower bound, not 2");
        assertThat(run(program, "a.npy", "--npy", "A=x").failure(2)).contains("a is given two files");
        assertThat(run(program, "a.npy", "--npy", "b=x").failure(2)).contains("no argument b; it has n, a");
        assertThat(run(program, "a.npy", "--npy", "n=x").failure(2)).contains("n is of type integer");
        assertThat(run(program, "a.npy", "--npy", "x").failure(2)).contains("is not NAME=FILE");
        assertThat(run(program, "a.npy", "--npy-out", "3=" + folder.resolve("x"))
                        .failure(2))
                .contains("no result 3");
        assertThat(run(program, "a.npy", "--trace", output()).failure(2)).contains("writes something else to it");
        assertThat(run(program, "a.npy", "--trace", a).failure(2)).contains("this call reads it");
        assertThat(Call.of("run", program, "--npy", "a=" + a, "--npy-out", "1=" + a)
                        .failure(2))
                .contains("this call reads it");
        assertThat(Call.of("run", program, "--npy-out", "1=" + program).failure(2))
                .contains("this call reads it");
        assertThat(a).hasContent("precious");
    }
}
