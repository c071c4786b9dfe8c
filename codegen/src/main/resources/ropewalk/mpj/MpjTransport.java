package ropewalk.mpj;

import java.util.ArrayDeque;
import java.util.Queue;
import mpi.Datatype;
import mpi.MPI;
import mpi.Request;
import ropewalk.runtime.Transport;

/**
 * One rank's messages, over MPJ Express. Sends never block, as two ranks that both send first would deadlock. MPJ cannot
 * carry large messages, so each goes as full chunks and then one short chunk, which may be empty.
 */
public final class MpjTransport implements Transport, AutoCloseable {
    private static final int CHUNK = 120_000;
    private static final int TAG = 0;

    private final Queue<Request> sending = new ArrayDeque<>();

    /** Takes the arguments of {@code MPI.Init}, and waits for the other ranks. */
    public MpjTransport(String[] arguments) {
        MPI.Init(arguments);
    }

    @Override
    public int rank() {
        return MPI.COMM_WORLD.Rank();
    }

    @Override
    public int size() {
        return MPI.COMM_WORLD.Size();
    }

    @Override
    public void send(int peer, Object buffer, int count) {
        while (!sending.isEmpty() && sending.element().Test() != null) {
            sending.remove();
        }
        int length = CHUNK;
        for (int offset = 0; length == CHUNK; offset += length) {
            length = Math.min(CHUNK, count - offset);
            sending.add(MPI.COMM_WORLD.Isend(buffer, offset, length, typeOf(buffer), peer, TAG));
        }
    }

    @Override
    public void receive(int peer, Object buffer, int count) {
        Datatype type = typeOf(buffer);
        int length = CHUNK;
        for (int offset = 0; length == CHUNK; offset += length) {
            length = Math.min(CHUNK, count - offset);
            if (MPI.COMM_WORLD.Recv(buffer, offset, length, type, peer, TAG).Get_count(type) != length) {
                throw new IllegalStateException(
                        "rank " + rank() + " expected " + count + " elements from rank " + peer + ", but got another number");
            }
        }
    }

    @Override
    public void close() {
        sending.forEach(Request::Wait);
        MPI.Finalize();
    }

    private static Datatype typeOf(Object buffer) {
        return switch (buffer.getClass().getComponentType().getName()) {
            case "boolean" -> MPI.BOOLEAN;
            case "byte" -> MPI.BYTE;
            case "int" -> MPI.INT;
            case "long" -> MPI.LONG;
            case "float" -> MPI.FLOAT;
            case "double" -> MPI.DOUBLE;
            default -> throw new IllegalArgumentException("cannot send a " + buffer.getClass());
        };
    }
}
