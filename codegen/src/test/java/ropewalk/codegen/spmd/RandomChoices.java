package ropewalk.codegen.spmd;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.fraction.BigFraction;
import ropewalk.choice.ArrayPins;
import ropewalk.choice.Choices;
import ropewalk.choice.Fit;
import ropewalk.choice.Pins;
import ropewalk.ir.Variable;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.nest.Nest;
import ropewalk.nest.Shape;

/** Pins all that can be pinned, with no regard to cost. */
final class RandomChoices {
    private RandomChoices() {}

    static Choices of(List<Nest> nests, int ranks, Random random) {
        Choices choices = Choices.NONE;
        for (Nest nest : nests) {
            if (random.nextInt(8) > 0) {
                choices = choices.with(new Choices.Option(nest.id(), pins(nest, ranks, random)));
            }
        }
        return random.nextInt(5) == 0
                ? choices.withWeights(random.ints(3, 1, 5).boxed().toList())
                : choices;
    }

    private static Pins pins(Nest nest, int ranks, Random random) {
        int rows = random.nextInt(3) == 0 ? 2 : 1;
        Matrix c = matrix(rows, nest.distributableDepth(), random)
                .slice(0, nest.loops().size());
        Pins pins = Pins.NONE
                .withMatrix(c)
                .withMapping(random.nextInt(3) > 0 ? Mapping.BLOCK : new Mapping.BlockCyclic(1 + random.nextInt(3)));
        if (rows == 2 && random.nextBoolean()) {
            int side = IntStream.rangeClosed(1 + random.nextInt(ranks), ranks)
                    .filter(k -> ranks % k == 0)
                    .findFirst()
                    .orElseThrow();
            pins = pins.withGrid(new Grid(List.of(side, ranks / side)));
        }
        if (random.nextInt(5) == 0) {
            pins = pins.withOffset(random.longs(rows, -3, 4).boxed().toList());
        }
        for (Variable array : Fit.arraysOf(nest).toList()) {
            ArrayPins one = ArrayPins.NONE;
            if (random.nextInt(6) == 0) {
                int own = 1 + random.nextInt(2);
                one = one.withMatrix(matrix(own, Shape.rankOf(array.type()), random));
                one = random.nextBoolean()
                        ? one
                        : one.withOffset(random.longs(own, -3, 4).boxed().toList());
            }
            if (random.nextInt(8) == 0 && nest.arrays().contains(array)) {
                one = one.withCopy(random.nextBoolean() ? ArrayPins.Copy.REPLICATE : ArrayPins.Copy.REALIGN);
            }
            pins = pins.withArray(nest.nameOf(array), one);
        }
        return pins;
    }

    private static Matrix matrix(int rows, int columns, Random random) {
        List<Integer> entries = List.of(0, 0, 0, 1, 1, 1, 1, -1, -1, 2);
        return Matrix.of(rows, columns, (row, column) -> new BigFraction(entries.get(random.nextInt(entries.size()))));
    }
}
