package ropewalk.aligned;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.linear.Matrix;
import ropewalk.nest.Nest;
import ropewalk.sets.Affine;
import ropewalk.source.Source;
import ropewalk.verify.Reference;

/** Aligns programs, and checks what must hold of every aligned one. */
final class Programs {
    private static final Pattern COPY = Pattern.compile("% .*: T = .*\\R\\s*(\\w+) :=");

    private Programs() {}

    static Compilation compile(List<Source> sources) {
        return new Compilation(sources, Settings.DEFAULT);
    }

    static String run(Compilation compilation, String input) {
        return Reference.run(compilation.module(), compilation.entry().name(), input);
    }

    /** FIBRE for an array of integers that all differ, with the same bounds in each dimension. */
    static String array(int dimensions, int low, int high) {
        return array(dimensions, low, high, 1);
    }

    private static String array(int dimensions, int low, int high, int prefix) {
        return dimensions == 0
                ? Integer.toString(prefix)
                : IntStream.rangeClosed(low, high)
                        .mapToObj(index -> array(dimensions - 1, low, high, 100 * prefix + index))
                        .collect(Collectors.joining(" ", "[" + low + ": ", "]"));
    }

    /** The names of the copies, in order. */
    static List<String> copies(AlignedProgram aligned) {
        return COPY.matcher(aligned.text()).results().map(copy -> copy.group(1)).toList();
    }

    /** Aligns a program, which must then give the same results. */
    static AlignedProgram align(String input, Source... sources) {
        Compilation original = compile(List.of(sources));
        AlignedProgram aligned = AlignedProgram.of(original);
        assertThat(run(checked(aligned), input)).as(aligned.text()).isEqualTo(run(original, input));
        return aligned;
    }

    /** The aligned program, whose analysis must show that each copy is read where the nest writes. */
    static Compilation checked(AlignedProgram aligned) {
        assertThat(aligned.notes()).noneMatch(note -> note.contains("would not compile"));
        Compilation after = new Compilation(aligned.sources(), Settings.DEFAULT.withPlain(true));
        for (String copy : copies(aligned)) {
            assertAligned(after.nests(), copy, aligned.text());
        }
        return after;
    }

    /** F = L and f = 0, with one more row of F for each inner loop that the copy has a dimension for. */
    private static void assertAligned(List<Nest> nests, String copy, String text) {
        int found = 0;
        for (Nest nest : nests) {
            for (var reference : nest.references()) {
                if (reference.text().startsWith(copy + "[")) {
                    Matrix access = nest.accessMatrix(reference);
                    assertThat(reference.obstacle()).as(text).isEmpty();
                    assertThat(access.entries().subList(0, nest.depth()))
                            .as(text)
                            .isEqualTo(nest.writeMatrix().entries());
                    assertThat(nest.accessOffset(reference)).as(text).containsOnly(Affine.of(0));
                    found++;
                }
            }
        }
        assertThat(found).as("references to %s in%n%s", copy, text).isPositive();
    }
}
