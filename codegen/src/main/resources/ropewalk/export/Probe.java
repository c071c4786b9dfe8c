import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ropewalk.mpj.MpjTransport;

/** Measures messages between the first and the last rank, and rank 0's arithmetic. It mirrors probe.c. */
public final class Probe {
    private static final int LONG_MESSAGE = 1 << 20;
    private static final int ROW = 2000;
    private static final int SWEEPS = 200;
    private static final int OPERATIONS = 8;
    private static final long NANOS_EACH = 500_000_000;

    private Probe() {}

    public static void main(String[] arguments) throws IOException {
        List<String> words = List.of(arguments);
        try (MpjTransport world = new MpjTransport(arguments)) {
            double latency = oneWay(world, 1);
            double perByte = oneWay(world, LONG_MESSAGE) / LONG_MESSAGE;
            if (world.rank() == 0) {
                String figures = latency + " " + perByte + " " + perOperation() + "\n";
                Files.writeString(Path.of(words.get(words.indexOf("--output") + 1)), figures);
                Files.writeString(Path.of(words.get(words.indexOf("--record") + 1)), "rank: 0\n".repeat(world.size()));
            }
        }
    }

    /** Half of the quickest round trip. A message's first byte says whether another follows. */
    private static double oneWay(MpjTransport world, int bytes) {
        int last = world.size() - 1;
        byte[] message = new byte[bytes];
        long best = Long.MAX_VALUE;
        long start = System.nanoTime();
        for (int trip = 0; world.rank() == 0 || world.rank() == last; trip++) {
            if (world.rank() == 0) {
                long before = System.nanoTime();
                message[0] = (byte) (trip < 5 || before - start < NANOS_EACH ? 1 : 0);
                world.send(last, message, bytes);
                world.receive(last, message, bytes);
                best = Math.min(best, System.nanoTime() - before);
            } else {
                world.receive(0, message, bytes);
                world.send(0, message, bytes);
            }
            if (message[0] == 0) {
                break;
            }
        }
        return best / 2e9;
    }

    private static double perOperation() {
        double[] a = new double[ROW + 2];
        double[] b = new double[ROW + 2];
        long best = Long.MAX_VALUE;
        for (long start = System.nanoTime(), round = 0; round < 50 || System.nanoTime() - start < NANOS_EACH; round++) {
            long before = System.nanoTime();
            for (int sweep = 0; sweep < SWEEPS / 2; sweep++) {
                relax(a, b);
                relax(b, a);
            }
            best = Math.min(best, System.nanoTime() - before);
        }
        return best / 1e9 / SWEEPS / ROW / OPERATIONS;
    }

    /** Three loads, four sums and products, and a store. */
    private static void relax(double[] from, double[] to) {
        for (int i = 1; i <= ROW; i++) {
            to[i] = (from[i - 1] + from[i] + from[i + 1]) * 0.25 + 1;
        }
    }
}
