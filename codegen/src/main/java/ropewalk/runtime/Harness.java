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
    private final CountDownLatch inputRead = new CountDownLatch(1);
    private final AtomicInteger running;
    private final CompletableFuture<Outcome> ofRankZero = new CompletableFuture<>();
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

    private Harness(Class<? extends SpmdProgram> type, Engine engine, InputStream input, String inputName) {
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
        return new Harness(type, engine, input, inputName).runAll();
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
            return outcome.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Outcome.failed(Ending.ABORTED, "error: the run was stopped");
        } catch (ExecutionException e) {
            return Outcome.aborted(e.getCause() == null ? e : e.getCause());
        } catch (OutOfMemoryError e) {
            return Outcome.aborted(e);
        } finally {
            threads.forEach(Thread::interrupt);
        }
    }

    private void runRank(int number) {
        try {
            Transport transport = engine.join(number);
            Rank rank = new Rank(transport);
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
        } catch (InvocationTargetException e) {
            outcome.completeExceptionally(e.getTargetException());
        } catch (Throwable e) {
            // Nothing may end a rank unseen, or the others would wait for it for ever.
            outcome.completeExceptionally(e);
        }
    }

    private void lead(SpmdProgram program, Rank rank, Transport transport) {
        Signature signature = Signature.parse(program.signature());
        Object[] arguments = FibreReader.read(input, inputName, signature.parameters(), rank.heap());
        inputRead.countDown();
        if (program.onEveryRank()) {
            List<Integer> local = engine.localRanks();
            IntStream.range(0, engine.size())
                    .filter(peer -> !local.contains(peer))
                    .forEach(peer -> transport.send(peer, new byte[1], 1));
        }
        rank.start();
        List<Object> results = List.of(program.run(arguments));
        ofRankZero.complete(Outcome.finished(results, signature.results(), rank.finish(program.onEveryRank())));
    }

    private void follow(SpmdProgram program, Rank rank, Transport transport) throws InterruptedException {
        Object[] arguments = Signature.parse(program.signature()).parameters().stream()
                .map(parameter -> placeholder(parameter.type(), rank.heap()))
                .toArray();
        if (!leads()) {
            // Rank 0 is in another JVM, and says when it has read the input.
            transport.receive(0, new byte[1], 1);
            inputRead.countDown();
        }
        inputRead.await();
        rank.start();
        program.run(arguments);
        rank.finish(true);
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
