package ropewalk.scale;

import java.io.OutputStream;
import java.util.List;
import java.util.function.BiFunction;
import ropewalk.compile.Compiled;
import ropewalk.launch.Execution;
import ropewalk.launch.RunReport;

/** Where the runs of a scaling run take place. */
public interface Runner {
    /** Runs a compilation on the ranks that it was planned for, and drops its results. An interrupt stops the run. */
    RunReport run(Compiled compilation, Input input);

    /** In any language and any place, given what prepares a compilation's run with the program's options. */
    static Runner of(BiFunction<Compiled, List<String>, Execution> preparer) {
        return (compilation, input) -> preparer.apply(compilation, input.options())
                .runApart(input.open(), input.name(), OutputStream.nullOutputStream());
    }
}
