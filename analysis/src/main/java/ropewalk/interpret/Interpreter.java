package ropewalk.interpret;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import ropewalk.if1.If1Function;
import ropewalk.if1.If1Module;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/**
 * Runs a valid module sequentially. Every node of a graph runs, in label order, whether or not its result is used. A
 * run ends with a {@link ProgramFault} if the program goes wrong, and with a {@link CancellationException} if the
 * calling thread is interrupted.
 */
public final class Interpreter {
    /** Address space only: pages are used as recursion reaches them. */
    private static final long STACK_BYTES = 1L << 30;

    private Interpreter() {}

    public static List<Value> run(If1Module module, String entry, List<Value> arguments) {
        return execute(module, entry, arguments).results();
    }

    public static Execution execute(If1Module module, String entry, List<Value> arguments) {
        If1Function function =
                module.function(entry).orElseThrow(() -> new CompileError(Span.NONE, "there is no function " + entry));
        int expected = function.signature().parameters().size();
        if (arguments.size() != expected) {
            throw new IllegalArgumentException(entry + " takes " + expected + " arguments, not " + arguments.size());
        }
        FutureTask<Execution> task = new FutureTask<>(() -> new Machine(module).run(function, arguments));
        Thread thread = new Thread(null, task, "interpreter", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get();
        } catch (InterruptedException e) {
            task.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException("the interpreter was interrupted");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof OutOfMemoryError) {
                throw new ProgramFault(function.span(), "the interpreter ran out of memory");
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }
}
