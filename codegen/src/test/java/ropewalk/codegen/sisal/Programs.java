package ropewalk.codegen.sisal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import ropewalk.choice.Choices;
import ropewalk.choice.Pins;
import ropewalk.codegen.GeneratedProgram;
import ropewalk.codegen.JavaTarget;
import ropewalk.codegen.Options;
import ropewalk.codegen.spmd.Spmd;
import ropewalk.compile.Compilation;
import ropewalk.compile.Settings;
import ropewalk.decompose.Candidates;
import ropewalk.nest.Nest;
import ropewalk.runtime.Outcome;
import ropewalk.source.Source;
import ropewalk.testing.Repository;
import ropewalk.verify.InProcess;
import ropewalk.verify.JavaSource;
import ropewalk.verify.Verdict;
import ropewalk.verify.Verifier;

/** Compiles and runs the tests' programs. */
final class Programs {
    private Programs() {}

    static Compilation compilation(String text) {
        return new Compilation(List.of(new Source("test.sis", text)), Settings.DEFAULT);
    }

    static Compilation thesis(String name) {
        return compilation(Repository.read(Repository.path("sample-programs/thesis/" + name + ".sis")));
    }

    static String thesisInput(String name) {
        return Repository.read(Repository.path("sample-programs/thesis/" + name + ".in"));
    }

    static List<String> thesisNames() {
        return Repository.files("sample-programs/thesis", ".sis").stream()
                .map(Repository::stem)
                .toList();
    }

    static Compilation choosing(Compilation compilation, Choices choices) {
        return compilation.with(compilation.settings().withChoices(choices));
    }

    /** With C = the outermost loop for every nest. */
    static Compilation byOutermostLoops(Compilation compilation) {
        Choices choices = Choices.NONE;
        for (Nest nest : compilation.nests()) {
            choices = choices.with(new Choices.Option(nest.id(), Pins.NONE.withMatrix(Candidates.spreading(nest, 1))));
        }
        return choosing(compilation, choices);
    }

    static InProcess built(Compilation compilation) {
        GeneratedProgram java = JavaTarget.generate(Spmd.lower(compilation.plan()), new Options(false, "test.sis"));
        return InProcess.compile(new JavaSource(java.className(), java.text()));
    }

    /** Checks a run of the SPMD program against the interpreter's run of the original. */
    static void assertAgrees(Compilation original, SisalProgram spmd, Outcome run, String input) {
        Verdict verdict = Verifier.of(original.module(), original.entry().name(), input)
                .judge(run, spmd.plan().regroups());
        assertThat(verdict.agrees())
                .as(
                        "%s\n%s\n%s",
                        verdict.message(),
                        original.sources().get(0).text(),
                        spmd.source().text())
                .isTrue();
    }
}
