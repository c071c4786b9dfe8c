package ropewalk.mpj;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import mpi.MPIException;
import ropewalk.runtime.Engine;
import ropewalk.runtime.Standalone;
import ropewalk.runtime.Transport;

/** One rank of a generated program, as an ordinary MPJ Express application. */
public final class MpjMain {
    private static final int MPJ_ARGUMENTS = 3;
    private static final int SECONDS_TO_BE_STOPPED = 5;

    private MpjMain() {}

    /** Takes the arguments that MPJ's starter supplies, then the program's class and its options. */
    public static void main(String[] arguments) throws ClassNotFoundException {
        System.setOut(System.err);
        MpjTransport transport = new MpjTransport(arguments);
        int status = Standalone.run(new OneRank(transport), List.of(arguments).subList(MPJ_ARGUMENTS, arguments.length));
        if (status != 0) {
            // MPJ cannot abort, and would wait for this rank for ever.
            Runtime.getRuntime().halt(status);
        }
    }

    private record OneRank(MpjTransport transport) implements Engine, Transport {
        @Override
        public int rank() {
            return transport.rank();
        }

        @Override
        public int size() {
            return transport.size();
        }

        @Override
        public List<Integer> localRanks() {
            return List.of(rank());
        }

        @Override
        public Transport join(int rank) {
            return this;
        }

        @Override
        public void send(int peer, Object buffer, int count) {
            communicate(() -> transport.send(peer, buffer, count));
        }

        @Override
        public void receive(int peer, Object buffer, int count) {
            communicate(() -> transport.receive(peer, buffer, count));
        }

        @Override
        public void leave(int rank) {
            communicate(transport::close);
        }

        /** A broken connection comes of another rank's failure, which is the one to report. So that gets time to show. */
        private void communicate(Runnable step) {
            try {
                step.run();
            } catch (MPIException e) {
                new CompletableFuture<>().completeOnTimeout(e, SECONDS_TO_BE_STOPPED, TimeUnit.SECONDS).join();
                System.err.println("error: rank " + rank() + " lost touch with the others: " + e.getMessage());
                Runtime.getRuntime().halt(1);
            }
        }
    }
}
