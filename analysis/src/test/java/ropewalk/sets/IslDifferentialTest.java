package ropewalk.sets;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.sets.RandomSet.forSeeds;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.testing.OutsideProgram;

/**
 * Compares results with isl's for all values of the parameters, on unbounded sets too. isl reads our result and we read
 * isl's, and each must find the two equal.
 */
class IslDifferentialTest {
    private static final List<String> PLANE = List.of("i", "j");

    private record Question(String operation, String first, String second, Object ours) {
        String line() {
            return String.join("\t", operation, first, second, ours.toString());
        }
    }

    @TempDir
    static Path directory;

    private static boolean installed;

    private final List<Question> questions = new ArrayList<>();

    @BeforeAll
    static void buildDriver() throws IOException, InterruptedException {
        Files.writeString(directory.resolve("probe.c"), "#include <isl/ctx.h>\nint main(void) { isl_ctx_alloc(); }\n");
        try {
            installed = compile("probe");
        } catch (IOException noCompiler) {
            installed = false;
        }
        if (installed) {
            try (InputStream source = IslDifferentialTest.class.getResourceAsStream("isl-driver.c")) {
                Files.copy(source, directory.resolve("driver.c"));
            }
            assertThat(compile("driver")).isTrue();
        }
    }

    private static boolean compile(String name) throws IOException, InterruptedException {
        return run(new ProcessBuilder("gcc", name + ".c", "-o", name, "-lisl").redirectErrorStream(true));
    }

    private static boolean run(ProcessBuilder builder) throws IOException, InterruptedException {
        Process process = builder.directory(directory.toFile())
                .redirectOutput(directory.resolve("output").toFile())
                .start();
        try {
            return process.waitFor(5, TimeUnit.MINUTES) && process.exitValue() == 0;
        } finally {
            process.destroyForcibly();
        }
    }

    private void ask(String operation, Object first, Object second, Object ours) {
        questions.add(new Question(operation, first.toString(), second.toString(), ours));
    }

    private List<String> answers() throws IOException, InterruptedException {
        OutsideProgram.require("gcc with libisl-dev", installed);
        Path input = Files.write(
                directory.resolve("input"),
                questions.stream().map(Question::line).toList());
        ProcessBuilder driver = new ProcessBuilder(directory.resolve("driver").toString())
                .redirectInput(input.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        assertThat(run(driver)).isTrue();
        return Files.readAllLines(directory.resolve("output"));
    }

    private void assertIslAgrees() throws IOException, InterruptedException {
        List<String> answers = answers();
        assertThat(answers).hasSameSizeAs(questions);
        for (int i = 0; i < answers.size(); i++) {
            Question question = questions.get(i);
            String theirs = answers.get(i).substring(2);
            assertThat(answers.get(i)).as(question.line()).startsWith("1");
            if (question.ours instanceof IntegerSet set) {
                assertThat(IntegerSet.parse(theirs).isEqualTo(set)).as(theirs).isTrue();
            } else if (question.ours instanceof Relation relation) {
                assertThat(Relation.parse(theirs).isEqualTo(relation))
                        .as(theirs)
                        .isTrue();
            }
        }
    }

    /** A random set with about half of its constraints left out, and so often unbounded. */
    private static RandomSet loose(Random random, List<String> dimensions) {
        List<RandomSet.Conjunction> conjunctions = new ArrayList<>();
        for (RandomSet.Conjunction full : RandomSet.of(random, dimensions).conjunctions()) {
            List<Constraint> kept = new ArrayList<>(full.constraints());
            kept.subList(0, kept.size() - 1).removeIf(unused -> random.nextBoolean());
            conjunctions.add(new RandomSet.Conjunction(full.existentials(), kept));
        }
        return new RandomSet(dimensions, conjunctions.subList(0, Math.min(2, conjunctions.size())));
    }

    private static String asRelation(RandomSet pairs) {
        return "[n] -> { [i] -> [j] : " + pairs.formula() + " }";
    }

    @Test
    void aWrongResultIsNoticed() throws IOException, InterruptedException {
        ask("read", "{ [i] : i >= 0 }", "-", "{ [i] : i > 0 }");
        ask("inverse", "{ [i] -> [i + 1] }", "-", "{ [i] -> [i + 1] }");
        ask("isEmpty", "{ [i] : 2i = 1 }", "-", false);
        ask("closure", "{ [i] -> [i + 1] }", "exact", "{ [i] -> [j] : j >= i }");
        assertThat(answers()).hasSize(4).allMatch(answer -> answer.startsWith("0"));
    }

    @Test
    void setOperations() throws IOException, InterruptedException {
        forSeeds(40, random -> {
            RandomSet a = loose(random, PLANE);
            RandomSet b = loose(random, PLANE);
            ask("read", a, "-", a.set().withoutExistentials());
            ask("union", a, b, a.set().union(b.set()).coalesce());
            ask("intersect", a, b, a.set().intersect(b.set()));
            ask("subtract", a, b, a.set().subtract(b.set()));
            ask("complement", a, "-", a.set().complement());
        });
        assertIslAgrees();
    }

    @Test
    void relationOperations() throws IOException, InterruptedException {
        forSeeds(40, random -> {
            RandomSet first = loose(random, PLANE);
            RandomSet second = loose(random, PLANE);
            RandomSet points = loose(random, List.of("i"));
            Relation relation = Relation.of(first.set(), 1);
            ask("domain", asRelation(first), "-", relation.domain());
            ask("range", asRelation(first), "-", relation.range());
            ask("distances", asRelation(first), "-", relation.distances());
            ask("inverse", asRelation(first), "-", relation.inverse());
            ask("apply", asRelation(first), points, relation.apply(points.set()));
            ask("andThen", asRelation(first), asRelation(second), relation.andThen(Relation.of(second.set(), 1)));
        });
        assertIslAgrees();
    }

    @Test
    void lexicographicExtremes() throws IOException, InterruptedException {
        forSeeds(40, random -> {
            RandomSet model = loose(random, PLANE);
            String set = "[n] -> { [i, j] : i >= -n and j >= i - 3 and (" + model.formula() + ") }";
            String relation = "[n] -> { [i] -> [j] : -n <= j <= 2i and (" + model.formula() + ") }";
            ask("minimum", set, "-", IntegerSet.parse(set).lexicographicMinimum());
            ask("first", relation, "-", Relation.parse(relation).lexicographicMinimum());
            ask("last", relation, "-", Relation.parse(relation).lexicographicMaximum());
        });
        assertIslAgrees();
    }

    @Test
    void transitiveClosures() throws IOException, InterruptedException {
        forSeeds(40, random -> {
            Relation steps = ClosureTest.randomSteps(random);
            Closure closure = Closure.of(steps);
            ask(
                    "closure",
                    steps,
                    closure.exact() ? "exact" : "approximate",
                    closure.relation().toString());
        });
        assertThat(questions).extracting(Question::second).contains("exact", "approximate");
        assertIslAgrees();
    }

    @Test
    void emptinessOfThinSlabsWithLargeCoefficients() throws IOException, InterruptedException {
        forSeeds(300, random -> {
            List<String> names = List.of("a", "b", "c", "d", "e").subList(0, 2 + random.nextInt(4));
            List<Constraint> constraints = new ArrayList<>();
            for (int left = names.size() - 1 + random.nextInt(3); left > 0; left--) {
                Affine form =
                        Space.affine(random.longs(1 + names.size(), -20, 21).toArray(), names);
                constraints.add(Constraint.atLeast(form, Affine.of(0)));
                if (random.nextInt(5) > 0) {
                    constraints.add(Constraint.atMost(form, Affine.of(random.nextInt(25))));
                }
            }
            RandomSet slabs = new RandomSet(names, List.of(new RandomSet.Conjunction(List.of(), constraints)));
            ask("isEmpty", slabs, "-", slabs.set().isEmpty());
        });
        assertThat(questions).extracting(Question::ours).contains(true, false);
        assertIslAgrees();
    }

    @Test
    void notationMeansWhatItDoesInIsl() throws IOException, InterruptedException {
        for (String text : List.of(
                "[n, m] -> { [i, j] : 0 <= i, j < n and i != j or i = m }",
                "{ [i, j] : j = -i mod 3 }",
                "{ [i, j] : j = 2i mod 3 }",
                "{ [i, j] : j = 2*i mod 3 }",
                "{ [i, j] : j = 1 + i % 3 }",
                "{ [i, j] : j = 2*(i mod 3) - 3*floor((i + 1)/2) }",
                "{ [i, j] : j = ceil(i/3) + floord(i, 2) - ceild(-i, 5) }",
                "{ [i, j] : j = floor((i + floor(i/2))/3) }",
                "{ [i, j] : i/2 <= j <= (i + 7)/3 }",
                "{ [i, j] : not (i > 0 and j > 0) and (i < 5 implies j = 0) }",
                "{ [i, j] : (i + 1) > 0 && (j < 0 || (j) > 4) }",
                "{ [i] : exists k : i = 2k or i = 3k }",
                "{ [i] : exists (k = floor(i/4) : i - 4k <= 1) and i > 0 }",
                "{ [i] : not exists (k : i = 5k) }",
                "[n] -> { [i, i + 1, 2] : i < n; [n, j, k = 2j] }",
                "[n] -> { [i, j] : }",
                "{ [] : false }")) {
            ask("read", text, "-", IntegerSet.parse(text));
        }
        assertIslAgrees();
    }
}
