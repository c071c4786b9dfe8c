package ropewalk.runtime;

import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import ropewalk.runtime.Outcome.Ending;

/**
 * Runs a program on every rank of an engine: rank 0 reads the input, all run, and rank 0's results come back once all
 * have ended. The first failure ends the run.
 */
public final class Harness {
    /** An endless recursion fills every rank's stack at once, so many ranks share this much. */
    private static final long ALL_STACKS = 8 * DeepStack.BYTES;

    private static final long LEAST_STACK = DeepStack.BYTES / 8;

    private final Class<? extends SpmdProgram> type;
    private final Engine engine;
    private final InputStream input;
    private final String inputName;
    private final ProgramOptions options;
    private final Drafts drafts = new Drafts();
    private final CountDownLatch inputRead = new CountDownLatch(1);
    private final AtomicInteger running;
    private final CompletableFuture<Outcome> ofRankZero = new CompletableFuture<>();
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

    private Harness(
            Class<? extends SpmdProgram> type,
            Engine engine,
            InputStream input,
            String inputName,
            ProgramOptions options) {
        this.options = options;
        this.type = type;
        this.engine = engine;
        this.input = input;
        this.inputName = inputName;
        this.running = new AtomicInteger(engine.localRanks().size());
    }

    /**
     * Waits for the run to end, or for an interrupt. After a failure the other ranks stop at their next message, or with
     * the JVM.
     *
     * @param inputName what messages call the input
     */
    public static Outcome run(Class<? extends SpmdProgram> type, Engine engine, InputStream input, String inputName) {
        return run(type, engine, input, inputName, ProgramOptions.NONE);
    }

    /** The same, with the tracing and the .npy files of some options. The outcome lacks the results that go to files. */
    public static Outcome run(
            Class<? extends SpmdProgram> type,
            Engine engine,
            InputStream input,
            String inputName,
            ProgramOptions options) {
        return new Harness(type, engine, input, inputName, options).runAll();
    }

    private Outcome runAll() {
        List<Thread> threads = new ArrayList<>();
        try {
            long share = Math.max(LEAST_STACK, Math.min(DeepStack.BYTES, ALL_STACKS / engine.size()));
            for (int rank : engine.localRanks()) {
                long stack = rank == 0 ? DeepStack.BYTES : share;
                threads.add(DeepStack.thread(engine.threadGroup(rank), "rank " + rank, stack, () -> runRank(rank)));
            }
            threads.forEach(Thread::start);
            Outcome ended = outcome.get();
            if (ended.succeeded()) {
                drafts.commit();
            }
            return ended;
        } catch (FileFault fault) {
            return fault.outcome();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Outcome.failed(Ending.ABORTED, "error: the run was stopped");
        } catch (ExecutionException e) {
            return Outcome.aborted(e.getCause() == null ? e : e.getCause());
        } catch (OutOfMemoryError e) {
            return Outcome.aborted(e);
        } finally {
            threads.forEach(Thread::interrupt);
            drafts.end();
        }
    }

    private void runRank(int number) {
        try {
            Transport transport = engine.join(number);
            Rank rank = new Rank(transport, options);
            SpmdProgram program = type.getConstructor(Rank.class).newInstance(rank);
            if (number == 0) {
                lead(program, rank, transport);
            } else if (program.onEveryRank()) {
                follow(program, rank, transport);
            }
            engine.leave(number);
            if (running.decrementAndGet() == 0) {
                outcome.complete(leads() ? ofRankZero.join() : Outcome.finished(List.of(), List.of(), ""));
            }
        } catch (Fault fault) {
            Ending ending = inputRead.getCount() > 0 ? Ending.BAD_INPUT : Ending.FAULT;
            outcome.complete(Outcome.failed(ending, String.valueOf(fault.getMessage())));
        } catch (FileFault fault) {
            outcome.complete(fault.outcome());
        } catch (InvocationTargetException e) {
            outcome.completeExceptionally(e.getTargetException());
        } catch (Throwable e) {
            // Nothing may end a rank unseen, or the others would wait for it for ever.
            outcome.completeExceptionally(e);
        }
    }

    private void lead(SpmdProgram program, Rank rank, Transport transport) {
        Signature signature = Signature.parse(program.signature());
        try {
            options.arrays().check(signature);
        } catch (IllegalArgumentException e) {
            throw FileFault.unsuited(e);
        }
        options.checkApart();
        Signature inText = options.arrays().inText(signature);
        Object[] arguments = FibreReader.read(input, inputName, inText.parameters(), rank.heap());
        inputRead.countDown();
        if (program.onEveryRank()) {
            List<Integer> local = engine.localRanks();
            IntStream.range(0, engine.size())
                    .filter(peer -> !local.contains(peer))
                    .forEach(peer -> transport.send(peer, new byte[1], 1));
        }
        ofRankZero.complete(execute(program, signature, rank, arguments));
    }

    private void follow(SpmdProgram program, Rank rank, Transport transport) throws InterruptedException {
        Signature signature = Signature.parse(program.signature());
        Object[] arguments = options.arrays().inText(signature).parameters().stream()
                .map(parameter -> placeholder(parameter.type(), rank.heap()))
                .toArray();
        if (!leads()) {
            // Rank 0 is in another JVM, and says when it has read the input.
            transport.receive(0, new byte[1], 1);
            inputRead.countDown();
        }
        inputRead.await();
        execute(program, signature, rank, arguments);
    }

    private Outcome execute(SpmdProgram program, Signature signature, Rank rank, Object[] inText) {
        ArrayFiles files = options.arrays();
        boolean together = program.onEveryRank();
        rank.saver.rehearse(drafts, together);
        Object[] arguments = rank.loader.arguments(files, signature.parameters(), List.of(inText), together);
        rank.recorder.start(together);
        List<Object> results = List.of(program.run(arguments));
        rank.saver.save(results, signature.results(), drafts);
        String record = rank.recorder.finish(together);
        return Outcome.finished(files.printed(results), files.printed(signature.results()), record);
    }

    private boolean leads() {
        return engine.localRanks().contains(0);
    }

    private static Object placeholder(FibreType type, Heap heap) {
        return switch (type.form()) {
            case BOOLEAN, NULL -> false;
            case CHARACTER -> '\0';
            case INTEGER -> 0;
            case REAL -> 0f;
            case DOUBLE_REAL -> 0d;
            case ARRAY, STREAM -> Values.array(heap, type.element().kind(), 1, List.of());
            case RECORD, UNION -> Values.array(heap, Kind.COUNTED, 1, List.of());
        };
    }
}
