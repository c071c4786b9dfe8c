package ropewalk.cli;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import ropewalk.codegen.sisal.SisalProgram;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.export.Export;
import ropewalk.launch.Execution;
import ropewalk.verify.Verifier;

/**
 * What a call of {@code run} or {@code verify} comes to.
 *
 * @param whole the program, if its own main runs with drop-ins, and not one kernel from FIBRE to FIBRE
 * @param execution given the generated program's own options
 */
record PlannedRun(
        Compiled compilation,
        Export export,
        Optional<ImperativeCompilation> whole,
        Function<List<String>, Execution> execution) {
    /** Slow. The program whose plan the run follows, which for the target SISAL is the generated one. */
    Compiled running() {
        return export.sisal(compilation)
                .<Compiled>map(SisalProgram::compilation)
                .orElse(compilation);
    }

    /** Slow. Whether the code may round otherwise than the interpreter. */
    boolean roundsOtherwise() {
        return export.sisal(compilation)
                .map(sisal -> sisal.plan().regroups())
                .orElseGet(() -> Verifier.mayRoundOtherwise(compilation));
    }
}
