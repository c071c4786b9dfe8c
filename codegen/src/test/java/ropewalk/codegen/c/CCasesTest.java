package ropewalk.codegen.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import ropewalk.interpret.ProgramFault;
import ropewalk.testing.Repository;
import ropewalk.verify.Reference;

/** Every case gives what the interpreter gives, with no warning, no leak and no undefined behaviour. */
class CCasesTest {
    private static final String DATA = "test-support/data/sisal/";

    private static Stream<DynamicTest> each(
            Path folder, Mpi mpi, Stream<Path> files, BiConsumer<CProgram, String> check) {
        return files.map(file -> dynamicTest(
                Repository.stem(file),
                () -> check.accept(
                        CProgram.of(CProgram.compilation(file), mpi, folder.resolve(Repository.stem(file))),
                        Repository.read(Repository.sibling(file, ".in")))));
    }

    private static Stream<Path> in(String... folders) {
        return Stream.of(folders).flatMap(folder -> Repository.files(folder, ".sis").stream());
    }

    @TestFactory
    Stream<DynamicTest> languageCases(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) {
        return each(
                folder,
                Mpi.OPEN_MPI,
                in(DATA + "valid", DATA + "beyond-osc"),
                (program, input) -> program.verify(program.compilation().plan().isDistributed() ? 3 : 1, input));
    }

    @TestFactory
    Stream<DynamicTest> thesisPrograms(@TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) {
        return each(folder, Mpi.OPEN_MPI, in("sample-programs/thesis"), (program, input) -> program.verify(4, input));
    }

    @TestFactory
    Stream<DynamicTest> benchmarksAtASmallSize(@TempDir Path folder) {
        return each(
                folder,
                Mpi.OPEN_MPI,
                in("bench/programs"),
                (program, input) -> program.verify(3, input.strip().contains(" ") ? "19 3" : "19"));
    }

    @TestFactory
    Stream<DynamicTest> faultsAreWordedAsTheInterpreterWordsThem(@TempDir Path folder) {
        return each(folder, Mpi.OPEN_MPI, in(DATA + "faults"), (program, input) -> {
            String message = program.fault(3, input);
            assertThatThrownBy(() -> Reference.run(program.compilation().module(), "main", input))
                    .isInstanceOfSatisfying(
                            ProgramFault.class,
                            fault -> assertThat(message)
                                    .isEqualTo(fault.span().position() + ": error: " + fault.getMessage()));
        });
    }

    @TestFactory
    Stream<DynamicTest> underMpichWithFullOptimisation(@TempDir Path folder) {
        Stream<Path> files = Stream.of(
                        "sample-programs/thesis/jacobi.sis",
                        "sample-programs/thesis/matmul.sis",
                        "sample-programs/thesis/sheared.sis")
                .map(Repository::path);
        return each(
                folder,
                Mpi.MPICH,
                Stream.concat(files, in(DATA + "faults").skip(2)),
                (program, input) -> program.verify(3, input));
    }
}
