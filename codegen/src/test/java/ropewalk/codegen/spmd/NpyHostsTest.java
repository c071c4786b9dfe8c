package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.runtime.Array;
import ropewalk.runtime.EmbeddedEngine;
import ropewalk.runtime.Engine;
import ropewalk.runtime.Harness;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.ProgramOptions;
import ropewalk.runtime.Rank;
import ropewalk.runtime.SpmdProgram;
import ropewalk.runtime.Transport;

/** Two ranks that share nothing but messages, each with a folder of its own, as on hosts with separate disks. */
class NpyHostsTest {
    /** Gives back its argument, which every rank takes whole. */
    public record Echo(Rank rank) implements SpmdProgram {
        @Override
        public String signature() {
            return "a: array[integer] returns array[integer]";
        }

        @Override
        public boolean onEveryRank() {
            return true;
        }

        @Override
        public Object[] run(Object[] arguments) {
            return new Object[] {rank.share((Array) arguments[0])};
        }
    }

    private record Host(Engine world, int rank) implements Engine {
        @Override
        public int size() {
            return world.size();
        }

        @Override
        public List<Integer> localRanks() {
            return List.of(rank);
        }

        @Override
        public Transport join(int number) {
            return world.join(number);
        }

        /** Like a network, it does not watch for messages that never come. */
        @Override
        public void leave(int number) {}
    }

    @TempDir
    Path first;

    @TempDir
    Path second;

    private static byte[] vector(int length) {
        return NpyBytes.file(
                "{'descr': '<i4', 'fortran_order': False, 'shape': (" + length + ",), }", new byte[4 * length]);
    }

    private static Outcome run(Engine host, Path inputs, Path outputs) {
        List<String> words =
                List.of("--npy", "a=" + inputs.resolve("a.npy"), "--npy-out", "1=" + outputs.resolve("b.npy"));
        return Harness.run(Echo.class, host, InputStream.nullInputStream(), "input", ProgramOptions.parse(words));
    }

    /** How rank 1 ends. If it fails, rank 0 is stopped, as a launcher would stop it. */
    private Outcome withRankOneUsing(Path inputs, Path outputs) throws IOException, InterruptedException {
        Files.write(first.resolve("a.npy"), vector(3));
        Engine world = new EmbeddedEngine(2);
        Thread zero = new Thread(() -> run(new Host(world, 0), first, first));
        zero.start();
        Outcome one = run(new Host(world, 1), inputs, outputs);
        if (!one.succeeded()) {
            zero.interrupt();
        }
        zero.join();
        return one;
    }

    @Test
    void aCopyOfAnInputWillDoAndNothingElse() throws IOException, InterruptedException {
        assertThat(withRankOneUsing(second, first).message()).contains("rank 1 does not see the file that rank 0 sees");
        Files.write(second.resolve("a.npy"), vector(4));
        assertThat(withRankOneUsing(second, first).message()).contains("rank 1 does not see the file that rank 0 sees");
        Files.write(second.resolve("a.npy"), vector(3));
        assertThat(withRankOneUsing(second, first).message()).isEmpty();
        assertThat(first.resolve("b.npy")).hasBinaryContent(vector(3));
    }

    @Test
    void anOutputNeedsASharedFolder() throws IOException, InterruptedException {
        assertThat(withRankOneUsing(first, second).message()).endsWith("--npy-out needs a shared file system");
        assertThat(first.toFile().list()).containsExactly("a.npy");
        assertThat(second).isEmptyDirectory();
    }

    @Test
    void theProgramItselfRefusesToWriteOverWhatItReads() throws IOException {
        Path input = Files.write(first.resolve("a.npy"), vector(3));
        Path link = Files.createSymbolicLink(first.resolve("link"), input);
        for (List<String> clash : List.of(
                List.of("--npy-out", "1=" + link),
                List.of("--output", link.toString()),
                List.of("--record", input.toString()))) {
            ProgramOptions options = ProgramOptions.parse(List.of("--npy", "a=" + input, clash.get(0), clash.get(1)));
            assertThat(Harness.run(Echo.class, new EmbeddedEngine(2), InputStream.nullInputStream(), "input", options)
                            .message())
                    .endsWith("cannot write the file: this run reads it");
        }
    }
}
