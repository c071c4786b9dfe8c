package ropewalk.codegen.sisal;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.commons.math3.fraction.BigFraction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.choice.ArrayPins;
import ropewalk.choice.Choices;
import ropewalk.choice.Fit;
import ropewalk.choice.Pins;
import ropewalk.codegen.spmd.RandomProgram;
import ropewalk.compile.Compilation;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.nest.Shape;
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
            Matrix c = row(Math.min(nest.depth(), nest.distributableDepth()), random);
            Pins pins = Pins.NONE.withMatrix(c.slice(0, nest.loops().size()));
            for (Variable array : Fit.arraysOf(nest).toList()) {
                ArrayPins one = ArrayPins.NONE;
                if (random.nextInt(5) == 0) {
                    one = one.withMatrix(row(Shape.rankOf(array.type()), random))
                            .withOffset(List.of(random.nextInt(5) - 2L));
                }
                if (random.nextInt(8) == 0 && nest.arrays().contains(array)) {
                    one = one.withCopy(random.nextBoolean() ? ArrayPins.Copy.REPLICATE : ArrayPins.Copy.REALIGN);
                }
                pins = pins.withArray(nest.nameOf(array), one);
            }
            choices = choices.with(new Choices.Option(nest.id(), pins));
        }
        return choices;
    }

    private static Matrix row(int columns, Random random) {
        List<Integer> entries = List.of(0, 0, 1, 1, -1, 2);
        return Matrix.of(1, columns, (row, column) -> new BigFraction(entries.get(random.nextInt(entries.size()))));
    }
}
