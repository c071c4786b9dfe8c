package ropewalk.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.testing.Finished;
import ropewalk.testing.OutsideProgram;

class CompletionCommandTest {
    @ParameterizedTest
    @CsvSource({"ana, analyze", "run --gen, --generate", "export --tar, --target"})
    void bashCompletes(String typed, String completed) {
        OutsideProgram.require("bash", Finished.canRun("bash"));
        String script = Call.of("completion").result() + """
                COMP_LINE="ropewalk $1" COMP_WORDS=(ropewalk $1)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_ropewalk
                echo "${COMPREPLY[@]}"
                """;

        assertThat(Finished.run(List.of("bash", "-s", typed), script).result()).isEqualTo(completed + "\n");
    }
}
