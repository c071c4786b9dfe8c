package ropewalk.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import ropewalk.codegen.Subject.Effort;
import ropewalk.runtime.Outcome;
import ropewalk.source.Source;
import ropewalk.testing.FibreText;
import ropewalk.testing.Repository;
import ropewalk.verify.Conversion;

/** Every case gives what OSC printed, and to the bit what the interpreter gives, and leaks nothing. */
class CasesTest {
    private static final String DATA = "test-support/data/sisal/";

    private static List<Subject> subjects(String suffix, Effort effort, String... folders) {
        return Subject.compile(
                Stream.of(folders)
                        .flatMap(folder -> Repository.files(folder, suffix).stream())
                        .map(file -> new Source(file.toString(), Repository.read(file)))
                        .toList(),
                effort);
    }

    private static String beside(Subject subject, String suffix) {
        return Repository.read(Repository.sibling(Path.of(subject.source().name()), suffix));
    }

    private static Stream<DynamicTest> each(List<Subject> subjects, Consumer<Subject> check) {
        return subjects.stream().map(subject -> dynamicTest(subject.source().name(), () -> check.accept(subject)));
    }

    private static void printsItsOutput(Subject subject) {
        String input = beside(subject, ".in");
        subject.assertAgrees(input);
        // OSC hoisted this file's division out of its empty loop.
        if (!subject.source().name().endsWith("forall-empty-invariant-fault.if1")) {
            var types = subject.signature().results();
            Outcome outcome =
                    Outcome.finished(Conversion.toRuntime(subject.run(input).results(), types), types, "");
            FibreText.assertSameValues(outcome.output(), beside(subject, ".out"));
        }
    }

    @TestFactory
    Stream<DynamicTest> fromSource() {
        return each(subjects(".sis", Effort.LOOPS, DATA + "valid", DATA + "beyond-osc"), CasesTest::printsItsOutput);
    }

    @TestFactory
    Stream<DynamicTest> fromSourceWithPlainLoops() {
        return each(subjects(".sis", Effort.PLAIN, DATA + "valid", DATA + "beyond-osc"), CasesTest::printsItsOutput);
    }

    @TestFactory
    Stream<DynamicTest> fromOptimisedGraphs() {
        return each(
                subjects(".sis", Effort.GRAPH_AND_LOOPS, DATA + "valid", DATA + "beyond-osc"),
                CasesTest::printsItsOutput);
    }

    @TestFactory
    Stream<DynamicTest> fromOscGraphs() {
        return each(subjects(".if1", Effort.LOOPS, DATA + "valid", DATA + "beyond-osc"), CasesTest::printsItsOutput);
    }

    @TestFactory
    Stream<DynamicTest> faultsStopAsTheInterpreterDoes() {
        return each(subjects(".sis", Effort.LOOPS, DATA + "faults"), subject -> {
            assertThat(subject.outcome(beside(subject, ".in"))).isInstanceOf(String.class);
            subject.assertAgrees(beside(subject, ".in"));
        });
    }

    @TestFactory
    Stream<DynamicTest> thesisPrograms() {
        return each(
                subjects(".sis", Effort.LOOPS, "sample-programs/thesis"),
                subject -> subject.assertAgrees(beside(subject, ".in")));
    }

    @TestFactory
    Stream<DynamicTest> benchmarksAtSmallSizes() {
        return each(subjects(".sis", Effort.LOOPS, "bench/programs"), subject -> {
            for (int n : new int[] {0, 1, 2, 19}) {
                subject.assertAgrees(n + (subject.signature().parameters().size() == 2 ? " 3" : ""));
            }
        });
    }
}
