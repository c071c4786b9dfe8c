package ropewalk.parsing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import ropewalk.c.CReader;
import ropewalk.c.CText;
import ropewalk.c.CTokens;
import ropewalk.c.Preprocessing;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.Settings;
import ropewalk.fortran.FortranReader;
import ropewalk.fortran.FortranTokens;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.if1.If1Validator;
import ropewalk.if1.Linker;
import ropewalk.if1.text.If1Reader;
import ropewalk.if1.text.If1Writer;
import ropewalk.ir.Trees;
import ropewalk.looplanguage.LoopReader;
import ropewalk.looplanguage.LoopTokens;
import ropewalk.lower.Lowering;
import ropewalk.optimise.Optimiser;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.sisal.SisalTokens;
import ropewalk.source.CompileError;
import ropewalk.source.Language;
import ropewalk.source.Lexeme;
import ropewalk.source.Source;
import ropewalk.testing.Mutants;
import ropewalk.testing.Mutants.Mutant;
import ropewalk.testing.Repository;

/** A damaged source can be coloured, and is refused with a CompileError or else passes through the later stages. */
class MutatedSourcesTest {
    private static final int LONGEST_SAMPLE = 2_500;
    private static final int ONE_IN_FOR_GRAPHS = 3;
    private static final int ONE_IN_FOR_SCHEDULES = 40;

    @Test
    void sisal() {
        Mutants.check("SISAL", samples(".sis", "sisal/valid", "sisal/beyond-osc"), mutant -> {
            inOrder(SisalTokens.of(mutant.text()), mutant);
            return accepts(mutant, "sis", source -> graphStages(SisalFrontEnd.compile(source), mutant));
        });
    }

    @Test
    void if1() {
        List<String> samples = samples(".if1", "sisal/valid", "sisal/beyond-osc").stream()
                .map(text -> text.replaceAll("\t%(sl|sf|mk)=\\S+", ""))
                .toList();
        Mutants.check(
                "IF1",
                samples,
                mutant -> accepts(mutant, "if1", source -> graphStages(If1Reader.read(source), mutant)));
    }

    @Test
    void c() {
        Mutants.check("C", samples(".c", "loops", "c", "transform"), mutant -> {
            inOrder(CTokens.of(mutant.text()), mutant);
            return accepts(mutant, "c", source -> {
                CText text = CReader.text(source, Preprocessing.NONE);
                steps(text.unit()).filter(Step.Marked.class::isInstance).forEach(region -> {
                    assertThat(text.obstacle(region.span())).isNotNull();
                    assertThat(text.assumptions(region.span())).doesNotHaveDuplicates();
                });
                loopStages(text.unit(), mutant);
            });
        });
    }

    @Test
    void fixedFortran() {
        fortran(Language.FIXED_FORTRAN);
    }

    @Test
    void freeFortran() {
        fortran(Language.FREE_FORTRAN);
    }

    @Test
    void loopLanguage() {
        Mutants.check("the loop language", samples(".loop", "loops", "loop-language"), mutant -> {
            inOrder(LoopTokens.of(mutant.text()), mutant);
            return accepts(mutant, "loop", source -> loopStages(LoopReader.read(source), mutant));
        });
    }

    private static void fortran(Language form) {
        String extension = form.extensions().get(0);
        Mutants.check("Fortran ." + extension, samples("." + extension, "loops", "fortran", "transform"), mutant -> {
            inOrder(FortranTokens.of(mutant.text(), form), mutant);
            return accepts(mutant, extension, source -> loopStages(FortranReader.read(source), mutant));
        });
    }

    private static List<String> samples(String suffix, String... folders) {
        return Stream.of(folders)
                .flatMap(folder -> Repository.files("test-support/data/" + folder, suffix).stream())
                .map(Repository::read)
                .filter(text -> text.length() <= LONGEST_SAMPLE)
                .toList();
    }

    private static boolean accepts(Mutant mutant, String extension, Consumer<Source> stages) {
        try {
            stages.accept(new Source("mutant." + extension, mutant.text()));
            return true;
        } catch (CompileError refusal) {
            assertThat(refusal.diagnostics()).isNotEmpty();
            return false;
        }
    }

    private static void inOrder(List<Lexeme> lexemes, Mutant mutant) {
        int end = 0;
        for (Lexeme lexeme : lexemes) {
            if (lexeme.start() < end
                    || lexeme.end() <= lexeme.start()
                    || lexeme.end() > mutant.text().length()) {
                throw new AssertionError(lexeme + " is out of place");
            }
            end = lexeme.end();
        }
    }

    private static void graphStages(If1Module file, Mutant mutant) {
        If1Module module = Linker.link(List.of(file));
        if (mutant.isOneIn(ONE_IN_FOR_GRAPHS)) {
            neverRefused(() -> {
                If1Validator.validate(module);
                If1Reader.read(new Source("written.if1", If1Writer.write(module)));
                for (If1Function function : module.functions()) {
                    If1Module optimised = Optimiser.optimise(module, function.name(), true);
                    If1Validator.validate(optimised);
                    Lowering.lower(module, function.name());
                    Lowering.lower(optimised, function.name());
                }
            });
        }
    }

    private static void loopStages(Unit unit, Mutant mutant) {
        assertThat(unit.declarations().keySet())
                .containsAll(steps(unit)
                        .flatMap(step -> Steps.expressions(step).stream())
                        .flatMap(held -> Trees.free(held).stream())
                        .collect(Collectors.toSet()));
        if (mutant.isOneIn(ONE_IN_FOR_SCHEDULES)) {
            ImperativeCompilation program = new ImperativeCompilation(List.of(unit.source()), Settings.DEFAULT);
            program.check();
            neverRefused(() -> {
                program.notes();
                program.verdicts();
                program.regions().forEach(region -> region.scheduled());
            });
        }
    }

    private static void neverRefused(Runnable stages) {
        try {
            stages.run();
        } catch (CompileError late) {
            throw new AssertionError(late);
        }
    }

    private static Stream<Step> steps(Unit unit) {
        return unit.procedures().stream().flatMap(procedure -> Steps.all(procedure.body()));
    }
}
