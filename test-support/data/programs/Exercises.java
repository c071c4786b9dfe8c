import java.lang.reflect.Field;
import java.util.Arrays;
import ropewalk.runtime.Fault;
import ropewalk.runtime.Rank;
import ropewalk.runtime.SpmdProgram;
import ropewalk.runtime.Transport;

/** Stands where a generated program would, and puts an engine through the exercise that its input names. */
public final class Exercises implements SpmdProgram {
    private final Transport transport;

    public Exercises(Rank rank) throws ReflectiveOperationException {
        transport = (Transport) field(field(rank, "channel"), "transport");
    }

    /** Generated code never meets the transport, so a rank does not offer it. */
    private static Object field(Object owner, String name) throws ReflectiveOperationException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field.get(owner);
    }

    @Override
    public String signature() {
        return "exercise: character, n: integer returns integer";
    }

    @Override
    public boolean onEveryRank() {
        return true;
    }

    @Override
    public Object[] run(Object[] arguments) {
        int[] task = {(Character) arguments[0], (Integer) arguments[1]};
        if (transport.rank() > 0) {
            transport.receive(0, task, 2);
        }
        for (int peer = 1; transport.rank() == 0 && peer < transport.size(); peer++) {
            transport.send(peer, task.clone(), 2);
        }
        int n = task[1];
        boolean last = transport.rank() == transport.size() - 1;
        int result = switch (task[0]) {
            case 'r' -> ring(n);
            case 'b' -> bulk(n);
            case 'd' -> depth(n, 1, 2, 3, 4, 5, 6, 7, 8);
            case 'f' -> last ? fail() : ring(n);
            case 'e' -> last ? fail() : n;
            case 'm' -> last ? new long[Integer.MAX_VALUE].length : n;
            case 'l' -> mismatch(n);
            default -> forever();
        };
        return new Object[] {result};
    }

    /** Everybody sends first, and then receives. The sum of what rank 0 gets depends on the order of arrival. */
    private int ring(int rounds) {
        int value = transport.rank();
        int[] received = new int[1];
        for (int round = 0; round < rounds; round++) {
            transport.send(next(), new int[] {value}, 1);
            transport.send(next(), new int[] {1}, 1);
            transport.receive(previous(), received, 1);
            value = 2 * received[0];
            transport.receive(previous(), received, 1);
            value = value / 2 + received[0];
        }
        return value;
    }

    /** Counts the buffers, one of each kind, that arrive whole and leave the rest of the receiver's buffer alone. */
    private int bulk(int n) {
        Object[] sent = buffers(transport.rank(), n + 1, n + 1);
        for (Object buffer : sent) {
            transport.send(next(), buffer, n);
        }
        Object[] received = buffers(0, 0, n + 1);
        Object[] expected = buffers(previous(), n, n + 1);
        int whole = 0;
        for (int i = 0; i < received.length; i++) {
            transport.receive(previous(), received[i], n);
            whole += Arrays.deepEquals(new Object[] {received[i]}, new Object[] {expected[i]}) ? 1 : 0;
        }
        return whole;
    }

    private static Object[] buffers(int seed, int filled, int length) {
        boolean[] booleans = new boolean[length];
        byte[] bytes = new byte[length];
        int[] ints = new int[length];
        long[] longs = new long[length];
        float[] floats = new float[length];
        double[] doubles = new double[length];
        for (int i = 0; i < filled; i++) {
            booleans[i] = (seed + i) % 3 == 0;
            bytes[i] = (byte) (seed + i);
            ints[i] = seed + i;
            longs[i] = (long) (seed + i) << 33;
            floats[i] = (seed + i) / 3f;
            doubles[i] = (seed + i) / 3d;
        }
        return new Object[] {booleans, bytes, ints, longs, floats, doubles};
    }

    private static int depth(int n, long a, long b, long c, long d, long e, long f, long g, long h) {
        return n == 0 ? 0 : depth(n - 1, b, c, d, e, f, g, h, a) + (a + b + c + d + e + f + g + h == 36 ? 1 : 0);
    }

    private int mismatch(int n) {
        transport.send(next(), new int[n], n);
        transport.receive(previous(), new int[2], 2);
        return n;
    }

    private static int fail() {
        throw new Fault("exercises.sis:3:4", "division by zero");
    }

    private static int forever() {
        while (true) {
            Thread.onSpinWait();
        }
    }

    private int next() {
        return (transport.rank() + 1) % transport.size();
    }

    private int previous() {
        return (transport.rank() + transport.size() - 1) % transport.size();
    }
}
