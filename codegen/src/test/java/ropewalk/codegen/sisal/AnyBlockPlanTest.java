package ropewalk.codegen.sisal;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.choice.Choices;
import ropewalk.codegen.spmd.RandomProgram;
import ropewalk.compile.Compilation;
import ropewalk.nest.Nest;
import ropewalk.verify.InProcess;
import ropewalk.verify.InputGenerator;

/** Run more with -Dropewalk.programs=N, and others with -Dropewalk.firstSeed=S. */
class AnyBlockPlanTest {
    private static LongStream seeds() {
        long first = Long.getLong("ropewalk.firstSeed", 0);
        return LongStream.range(first, first + Integer.getInteger("ropewalk.programs", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void matchesTheInterpreter(long seed) {
        Random random = new Random(new Random(seed).nextLong());
        Compilation free = Programs.compilation(RandomProgram.write(random));
        Compilation compilation = seed % 4 == 0 ? free : Programs.choosing(free, anyBlocks(free, random));
        SisalProgram spmd = SisalTarget.generate(compilation);
        InProcess program = Programs.built(spmd.compilation());
        for (long n : List.of(5L, (long) random.nextInt(3), 9L)) {
            String input = InputGenerator.generate(compilation, Map.of("n", n, "m", random.nextInt(6) - 2L), 1);
            Programs.assertAgrees(compilation, spmd, program.run(2 + random.nextInt(7), input), input);
        }
    }

    private static Choices anyBlocks(Compilation compilation, Random random) {
        Choices choices = Choices.NONE;
        for (Nest nest : compilation.nests()) {
            int spread = Math.min(nest.depth(), nest.distributableDepth());
            String row = IntStream.range(0, nest.loops().size())
                    .mapToObj(k ->
                            k < spread ? List.of("0", "0", "1", "1", "-1", "2").get(random.nextInt(6)) : "0")
                    .collect(Collectors.joining(" "));
            choices = choices.decomposing(nest.id() + "=" + row);
        }
        return choices;
    }
}
