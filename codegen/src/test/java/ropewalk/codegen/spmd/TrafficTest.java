package ropewalk.codegen.spmd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ropewalk.choice.Choices;
import ropewalk.compile.Compilation;
import ropewalk.cost.RunRecord;
import ropewalk.cost.Traffic;
import ropewalk.mapping.Mapping;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Transport;
import ropewalk.testing.Repository;
import ropewalk.verify.Verifier;

/** Traffic that can be worked out by hand. */
class TrafficTest {
    private static final String JACOBI = Repository.read(Repository.path("sample-programs/thesis/jacobi.sis"));

    private static Built built(String source, Choices choices) {
        Compilation compilation = Built.compilation(source, 4, choices);
        return Built.of(compilation.with(compilation.settings().withPlain(true)));
    }

    private static Built function(String signature, String body, Choices choices) {
        return built("define main\nfunction main(" + signature + ")\n" + body + "\nend function", choices);
    }

    private static String vector(int n) {
        return IntStream.rangeClosed(1, n).mapToObj(i -> " " + (i * 7 % n + 1)).reduce("[1:", String::concat) + "]";
    }

    private static String hotEdge(int n) {
        String cold = "[0:" + " 0.0".repeat(n + 2) + "]";
        return n + " 0.1 [0: [0:" + " 100.0".repeat(n + 2) + "]" + cold.repeat(n + 1) + "]";
    }

    @Test
    void jacobiSendsOneRowToEachNeighbourAStep() {
        Built jacobi = built(JACOBI, Choices.NONE.decomposing("1 0").mapping(Mapping.BLOCK));
        int n = 100;
        long steps = Long.parseLong(jacobi.program().run(1, hotEdge(n)).output().split(" ", 2)[0]);
        assertThat(steps).isGreaterThan(1);
        for (int p = 1; p <= 8; p++) {
            Traffic rows = new Traffic(4L * n, 1).times(2L * (p - 1));
            Traffic twoReductions = new Traffic(4, 1).times(2 * 2L * (p - 1));
            assertThat(jacobi.verified(p, hotEdge(n)).measured())
                    .isEqualTo(rows.plus(twoReductions).times(steps));
        }
    }

    @Test
    void aLostOrSpoiltMessageIsNoticed() {
        Built jacobi = built(JACOBI, Choices.NONE.decomposing("1 0"));
        String input = hotEdge(4).replace(" 0.0", " 1.0");
        Verifier verifier = Verifier.of(jacobi.compilation().module(), "main", input);
        assertThat(verifier.judge(jacobi.program().run(2, input), false).agrees())
                .isTrue();
        for (boolean arrivesBlank : List.of(false, true)) {
            AtomicBoolean dropped = new AtomicBoolean();
            Outcome outcome = jacobi.program().run(2, input, real -> losingFirstRow(real, 4, arrivesBlank, dropped));
            assertThat(dropped).isTrue();
            assertThat(verifier.judge(outcome, false).agrees()).isFalse();
        }
    }

    private static Transport losingFirstRow(Transport real, int length, boolean arrivesBlank, AtomicBoolean dropped) {
        return new Transport() {
            @Override
            public int rank() {
                return real.rank();
            }

            @Override
            public int size() {
                return real.size();
            }

            @Override
            public void send(int peer, Object buffer, int count) {
                if (!(buffer instanceof float[] && count == length && dropped.compareAndSet(false, true))) {
                    real.send(peer, buffer, count);
                } else if (arrivesBlank) {
                    real.send(peer, new float[count], count);
                }
            }

            @Override
            public void receive(int peer, Object buffer, int count) {
                real.receive(peer, buffer, count);
            }
        };
    }

    @Test
    void whatIsStillValidIsNotSentAgain() {
        Built window =
                function("n: integer; v: array[integer] returns array[integer]", """
                for initial k := 1; w := array_fill(1, n, 0)
                while k < n - 1 repeat
                  k := old k + 1;
                  w := for i in 1, n returns array of v[k-1] + v[k] + v[k+1] + v[i] end for
                returns value of w end for""", Choices.NONE.decomposing("1"));
        // Each of v's 12 elements reaches the 2 ranks that do not own it once, though it is read in three steps.

        assertThat(window.verified(3, "12 " + vector(12)).measured().bytes()).isEqualTo(12 * 2 * 4);
    }

    @Test
    void anInvariantHaloIsHoistedOutOfTheLoop() {
        Built smoothing = function("n: integer; v: array[integer] returns array[integer]", """
                for initial t := 0; w := for i in 3, n returns array of v[i] end for
                while t < 5 repeat
                  t := old t + 1;
                  w := for i in 3, n returns array of old w[i] + v[i-2] + v[i] end for
                returns value of w end for""", Choices.NONE);
        assertThat(smoothing.compilation().plan().exchanges())
                .singleElement()
                .satisfies(halo -> assertThat(halo.hoisted()).isEqualTo(1));
        assertThat(smoothing.verified(4, "18 " + vector(18)).measured()).isEqualTo(new Traffic(2 * 4, 1).times(3));
    }

    @Test
    void aWrapAroundIsAHaloWithTheOtherEnd() {
        Built ring = function(
                "n: integer; v: array[integer] returns array[integer]",
                "for i in 1, n returns array of v[i] + v[mod(i, n) + 1] end for",
                Choices.NONE);
        assertThat(ring.verified(4, "16 " + vector(16)).measured()).isEqualTo(new Traffic(4, 1).times(4));
    }

    @Test
    void aSubscriptThatIsNotAffineReplicatesItsArrayAndSaysWhy() {
        Built lookup = function(
                "n: integer; v, where: array[integer] returns array[integer]",
                "for i in 1, n returns array of v[where[i]] end for",
                Choices.NONE.decomposing("1"));
        assertThat(lookup.verified(4, "16 " + vector(16) + vector(16)).measured())
                .isEqualTo(new Traffic(4 * 4, 1).times(4 * 3));
        assertThat(lookup.compilation().notes()).singleElement().satisfies(note -> {
            assertThat(note.message())
                    .isEqualTo(
                            "v is replicated for main.1, as the subscript where[i] is not affine in the loop indices");
            assertThat(note.span().text()).isEqualTo("v[where[i]]");
        });
    }

    @Test
    void spreadingAProductsSumSendsPartialTotalsAndNoOperand() {
        Built product = built(
                Repository.read(Repository.path("sample-programs/thesis/matmul.sis")),
                Choices.NONE.decomposing("0 0 1"));
        assertThat(product.verified(4, product.input(Map.of("n", 8L))).measured())
                .isEqualTo(new Traffic(2 * 8 * 4, 1).times(4 * 3));
    }

    @Test
    void directedReductionsGiveTheSameBitsOnAnyNumberOfRanks() {
        Built sums = function("n: integer returns real, real, real", """
                for i in 1, n cross j in 1, 5
                  x := 1.0 / real(i * j) + real(mod(i, 3) - 1) * 1.0e6
                returns value of left sum x value of right sum x value of tree sum x end for""", Choices.NONE.decomposing("1 1"));
        assertThat(sums.compilation().plan().regroups()).isFalse();
        IntStream.rangeClosed(1, 7).forEach(ranks -> sums.verified(ranks, "37"));
    }

    @Test
    void triangularNestsGetBalancedBlocksAndWeightsTiltThem() {
        String triangle = "for i in 1, n cross j in 1, i returns value of sum i + j end for";
        RunRecord balanced = function("n: integer returns integer", triangle, Choices.NONE.decomposing("1 0"))
                .verified(4, "200");
        assertThat(balanced.ranks())
                .allSatisfy(rank -> assertThat(rank.iterations()).isCloseTo(200L * 201 / 2 / 4, within(200L)));

        RunRecord weighted = function(
                        "n: integer returns integer",
                        "for i in 1, n returns value of sum i end for",
                        Choices.NONE.withWeights(List.of(3, 1)))
                .verified(3, "100");
        assertThat(weighted.ranks())
                .extracting(RunRecord.RankRecord::iterations)
                .containsExactly(60L, 20L, 20L);
    }

    @Test
    void aNestThatIsKeptOnlyForItsFaultStillFaults() {
        Built unused = function(
                "n: integer; v: array[integer] returns integer",
                "let w := for i in 1, n returns array of for k in 1, 2 returns value of sum v[i + k] end for end for in if 1 < 2 then n else w[1] end if end let",
                Choices.NONE.decomposing("1 0"));
        unused.verified(3, "6 " + vector(8));
        assertThat(unused.program().run(3, "7 " + vector(8)).message())
                .endsWith("subscript 9 is outside the bounds 1..8");
    }

    @Test
    void theBenchmarksRunDistributed() {
        List<Path> files = Repository.files("bench/programs", ".sis");
        List<Built> programs = Built.all(files.stream()
                .map(file -> Built.compilation(Repository.read(file), 3, Choices.NONE))
                .toList());
        assertThat(programs).hasSize(8).allSatisfy(program -> {
            RunRecord record = program.verified(3, program.input(Map.of("n", 18L, "steps", 3L, "limit", 20L)));
            assertThat(record.ranks()).allMatch(rank -> rank.iterations() > 0);
        });
    }

    @Test
    void soDoTheFurtherOnes() {
        List<Built> programs = Built.all(Repository.files("bench/further", ".sis").stream()
                .map(file -> Built.compilation(Repository.read(file), 3, Choices.NONE))
                .toList());
        assertThat(programs)
                .hasSize(12)
                .allSatisfy(
                        program -> program.verified(3, program.input(Map.of("n", 20L, "m", 5L, "r", 2L, "steps", 2L))));
    }

    @Test
    void aRankHoldsLittleMoreThanItsShareOfAStencil() {
        Compilation tuned =
                Built.compilation(Repository.read(Repository.path("bench/programs/stencil2d.sis")), 4, Choices.NONE);
        Built stencil = Built.of(tuned.with(tuned.settings().withPlain(true)));
        Built inPlace = Built.of(tuned);
        long whole = peakBytes(stencil, 1);
        assertThat(whole).isEqualTo(2 * 8 * 402 * 402);
        for (int p = 2; p <= 8; p++) {
            assertThat(peakBytes(stencil, p)).isLessThanOrEqualTo(whole * 11 / (10L * p));
            assertThat(peakBytes(inPlace, p)).isLessThanOrEqualTo(whole * 7 / (10L * p));
        }
    }

    private static long peakBytes(Built program, int ranks) {
        return RunRecord.parse(program.program().run(ranks, "400 3").measurements()).ranks().stream()
                .mapToLong(RunRecord.RankRecord::peakArrayBytes)
                .max()
                .orElseThrow();
    }
}
