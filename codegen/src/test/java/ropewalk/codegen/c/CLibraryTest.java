package ropewalk.codegen.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.choice.Choices;
import ropewalk.codegen.c.Mpi.Ended;
import ropewalk.compile.Compilation;
import ropewalk.mapping.Mapping;
import ropewalk.source.CompileError;
import ropewalk.testing.Repository;

/** The library form, from an application that runs it on two halves of its world at once. */
class CLibraryTest {
    private static final String HEAT = """
            define main
            type Grid = array[array[double_real]];
            function main(n: integer; u: Grid; errno: array[integer] returns Grid, double_real)
              let v := for i in 0, n+1 cross j in 0, n+1
                       returns array of
                         if i = 0 | j = 0 | i = n+1 | j = n+1 then u[i,j]
                         else (u[i-1,j] + u[i+1,j] + u[i,j-1] + u[i,j+1]) / double_real(errno[1])
                         end if
                       end for
              in v, for i in 1, n cross j in 1, n returns value of greatest v[i,j] end for
              end let
            end function
            """;

    private static List<CFile> library(String sisal, Choices choices) {
        Compilation free = CProgram.compilation("heat.sis", sisal);
        return CTarget.library(free.with(free.settings().withChoices(choices)).plan(), CProgram.options(free));
    }

    private static void assertRuns(Mpi mpi, Path folder, List<CFile> library, int ranks) {
        List<CFile> files = new ArrayList<>(library);
        files.add(new CFile("application.c", Repository.read(Repository.path("test-support/data/c/application.c"))));
        mpi.build(folder, files, CSupport.library());
        assertThat(mpi.run(folder, ranks, "", List.of())).isEqualTo(new Ended(0, """
                checked 2 x 3 x 144 elements
                error: rank 0's block of u must be 0..
                heat.sis:7:77: error: subscript 1 is outside the bounds 2..2
                """, ""));
    }

    @Test
    void anApplicationPassesItsOwnBlocks(@TempDir Path folder) {
        assertRuns(Mpi.OPEN_MPI, folder, library(HEAT, Choices.NONE.decomposing("1 0; 0 1")), 7);
    }

    @Test
    void underMpichToo(@TempDir Path folder) {
        assertRuns(Mpi.MPICH, folder, library(HEAT, Choices.NONE), 3);
    }

    @Test
    void whatIsNotABlockIsRefusedByName() {
        assertThatThrownBy(() -> library(HEAT, Choices.NONE.mapping(Mapping.parse("cyclic"))))
                .hasMessageContaining("--library: u is dealt out cyclically");
        assertThatThrownBy(() -> library(HEAT, Choices.NONE.decomposing("1 1")))
                .hasMessageContaining("--library: u is cut along diagonals");
        assertThatThrownBy(() -> library(
                        "define main function main(n: integer returns record[x: integer]) record[x: n] end function",
                        Choices.NONE))
                .isInstanceOf(CompileError.class)
                .hasMessageContaining("--library: result 1 has the type record[x: integer]");
    }
}
