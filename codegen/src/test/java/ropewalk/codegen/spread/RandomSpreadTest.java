package ropewalk.codegen.spread;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import ropewalk.choice.Pins;
import ropewalk.choice.UnfitChoice;
import ropewalk.linear.Matrix;
import ropewalk.mapping.Grid;
import ropewalk.mapping.Mapping;
import ropewalk.schedule.Strategy;
import ropewalk.schedule.Wishes;
import ropewalk.source.Source;
import ropewalk.testing.RandomNest;
import ropewalk.verify.InProcess;

/** Seeded nests under seeded choices give the interpreter's results, and send what was predicted. */
class RandomSpreadTest {
    private static final int FIRST = Integer.getInteger("ropewalk.spread.first", 5);
    private static final int NESTS = Integer.getInteger("ropewalk.spread.nests", 12);

    private static final List<Wishes> SCHEDULES = List.of(
            Spread.wishing(Strategy.ORIGINAL),
            Spread.wishing(Strategy.AFFINE),
            Spread.wishing(Strategy.TILES, 2, 3),
            Spread.wishing(Strategy.SLICES),
            Spread.wishing(Strategy.FREE));
    private static final List<Mapping> MAPPINGS = List.of(
            Mapping.BLOCK,
            new Mapping.Block(1),
            new Mapping.Block(-2),
            Mapping.parse("cyclic"),
            Mapping.parse("block-cyclic:2"));
    private static final List<String> MATRICES =
            List.of("1 0 0", "0 1 0", "0 0 1", "1 1 0", "1 -1 0", "0 2 1", "1 0 0; 0 1 0", "0 1 0; 0 0 1");

    @Test
    void anyScheduleMappingAndLegalMatrix() {
        List<Spread> spread = new ArrayList<>();
        for (int seed = FIRST; seed < FIRST + NESTS; seed++) {
            try {
                Spread nest = nest(seed);
                if (!nest.distributions().isEmpty()) {
                    spread.add(nest);
                }
            } catch (UnfitChoice refusal) {
                assertThat(refusal).hasMessageContaining("cannot be used for kernel.1");
            }
        }
        List<InProcess> programs =
                InProcess.compileAll(spread.stream().map(Spread::java).toList());
        long messages = 0;
        for (int k = 0; k < spread.size(); k++) {
            spread.get(k).check(programs.get(k), 1, Map.of("n", 4L, "m", 3L));
            spread.get(k).check(programs.get(k), 2, Map.of("n", 0L, "m", 2L));
            spread.get(k).check(programs.get(k), 4, Map.of("n", 3L, "m", 5L));
            messages += spread.get(k)
                    .check(programs.get(k), 3, Map.of("n", 7L, "m", 6L))
                    .measured()
                    .messages();
        }
        assertThat(spread).hasSizeGreaterThan(NESTS / 3);
        assertThat(messages).isPositive();
    }

    static Spread nest(int seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        String text = seed % 3 == 2 ? RandomNest.irregular(seed) : RandomNest.affine(seed);
        Pins pins = Pins.NONE.withMapping(any(MAPPINGS, random));
        if (seed % 4 == 3) {
            pins = pins.withMatrix(Matrix.parse(any(MATRICES, random))).withGrid(Grid.parse("1x3"));
        }
        Wishes wishes = pins.matrix() == null ? any(SCHEDULES, random) : Wishes.NONE;
        return Spread.of(new Source("seed" + seed + ".c", "/* Seed " + seed + ". */\n" + text), wishes, pins);
    }

    private static <T> T any(List<T> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }
}
