package ropewalk.codegen.sisal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.compile.Compilation;
import ropewalk.runtime.Outcome;
import ropewalk.testing.FibreText;
import ropewalk.testing.Repository;
import ropewalk.verify.InProcess;

/** The programs that exercise the language, whose every construct has to be printed again. */
class LanguageTest {
    static List<Path> expressible() {
        return Repository.files("test-support/data/sisal/valid", ".sis").stream()
                .filter(file -> !Repository.stem(file).matches("stream-.*|union-.*|type-recursive"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("expressible")
    void givesTheKnownResults(Path file) {
        SisalProgram spmd = SisalTarget.generate(Programs.compilation(Repository.read(file)));

        Outcome run = Programs.built(spmd.compilation()).run(3, Repository.read(Repository.sibling(file, ".in")));

        assertThat(run.message()).isEmpty();
        FibreText.assertSameValues(run.output(), Repository.read(Repository.sibling(file, ".out")));
    }

    @Test
    void theUsersNamesMayBeThoseOfTheGeneratedCode() {
        Compilation original = Programs.byOutermostLoops(Programs.compilation("""
                define main
                type Runs = array[double_real];
                global sqrt(x: double_real returns double_real)
                function sm_block(dep: integer returns integer)
                  if dep < 1 then 0 else 1 + sm_block(dep - 1) end if
                end function
                function main(rank, size, first, owner: integer; peer: Runs returns Runs, array[character], boolean)
                  for last in rank, size
                  returns array of sqrt(peer[last + first]) * 1d-7 - -2d0
                          array of if last > sm_block(owner) then '%' else '\\'' end if
                          value of product last < size
                  end for
                end function
                """));
        SisalProgram spmd = SisalTarget.generate(original);
        String input = "1 4 1 2 [1: 1.0 4.0 9.0 16.0 25.0]";

        Programs.assertAgrees(original, spmd, Programs.built(spmd.compilation()).run(3, input), input);
    }

    @Test
    void theRanksLearnTheBoundsOfEachOthersRows() {
        Compilation original = Programs.byOutermostLoops(Programs.compilation("""
                define main
                type Cube = array[array[array[integer]]];
                function main(x: Cube returns Cube, array[integer], array[integer])
                  let y := for plane in x returns array of
                             for row in plane returns array of array_addl(row, array_size(plane)) end for
                           end for
                  in y,
                     for i in 1, 3 returns array of array_liml(y[4 - i, array_limh(y[4 - i])]) end for,
                     for plane in y returns value of catenate plane[array_liml(plane)] end for
                  end let
                end function
                """));
        SisalProgram spmd = SisalTarget.generate(original);
        InProcess program = Programs.built(spmd.compilation());
        String input = "[1: [0: [5: 1 2 3] [2: ]] [-3: [-1: 4]] [7: [1: 5 6] [0: 7] [9: 8 9]] [1: [1: 1]]]";

        assertThat(spmd.plan().decompositions()).hasSize(3);
        for (int ranks : List.of(2, 3, 7)) {
            Programs.assertAgrees(original, spmd, program.run(ranks, input), input);
        }
    }

    @Test
    void raggedRowsKeepTheirBoundsAndADotKeepsItsCheck() {
        Compilation original = Programs.byOutermostLoops(Programs.compilation("""
                define main
                function main(x: array[array[integer]]; y: array[integer] returns array[integer], array[array[integer]])
                  for row in x dot k in y returns array of row[k] + array_size(row) end for, x
                end function
                """));
        SisalProgram spmd = SisalTarget.generate(original);
        InProcess program = Programs.built(spmd.compilation());
        String rows = "[0: [5: 1 2 3] [-1: 4] [1: 5 6]] ";

        Programs.assertAgrees(original, spmd, program.run(3, rows + "[1: 7 -1 2]"), rows + "[1: 7 -1 2]");
        assertThat(program.run(3, rows + "[1: 7 -1 2 2]").ending()).isEqualTo(Outcome.Ending.FAULT);
    }
}
