package ropewalk.workbench.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import ropewalk.cluster.Progress;
import ropewalk.compile.Compiled;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.launch.Execution;
import ropewalk.procedure.Unit;
import ropewalk.source.Source;
import ropewalk.verify.InputGenerator;

/**
 * All that decides a run, fixed when Run is pressed so that a background thread can carry it out.
 *
 * @param size for a kernel whose input is empty
 */
record RunOrder(Callable<Compiled> program, Callable<String> input, Route route, boolean traced, SizeChoice size) {
    /** Slow. Throws a failure of the run as a {@link ropewalk.source.CompileError}. */
    RunModel.Result carryOut(RunHandle handle, Consumer<Progress> listener, Consumer<String> output) throws Exception {
        Compiled compilation = program.call();
        Optional<ImperativeCompilation> whole = route.wholeProgram(compilation);
        String fibre = input.call();
        if (fibre.isBlank()
                && whole.isEmpty()
                && compilation instanceof ImperativeCompilation
                && !compilation.inputNames().isEmpty()) {
            fibre = InputGenerator.generate(compilation, size.in(compilation), 1);
            output.accept("# Input is empty, so " + compilation.entryName() + " runs on generated values at "
                    + size.describe(SizeChoice.namesIn(compilation)) + ".\n");
        }
        boolean timedOnly = whole.isPresent() || route.target().sharesMemory();
        Execution execution = whole.map(
                        main -> route.launcher().prepareWhole(main, route.target(), line -> output.accept(line + "\n")))
                .orElseGet(() ->
                        route.prepare(compilation, traced && !timedOnly ? List.of("--trace") : List.of(), listener));
        List<Source> sources = new ArrayList<>(compilation.match(
                Compiled::sources,
                imperative -> imperative.units().stream().map(Unit::source).toList()));
        sources.add(new Source(RunModel.INPUT, fibre));
        return RunResults.of(
                compilation, RunResults.recordOf(handle.await(execution, fibre, output), sources), traced, timedOnly);
    }
}
