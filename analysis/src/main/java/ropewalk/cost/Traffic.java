package ropewalk.cost;

import java.util.Map;

/** Payload between ranks. */
public record Traffic(long bytes, long messages) {
    public static final Traffic NONE = new Traffic(0, 0);

    public Traffic plus(Traffic other) {
        return new Traffic(bytes + other.bytes, messages + other.messages);
    }

    public Traffic times(long factor) {
        return new Traffic(bytes * factor, messages * factor);
    }

    /** One value goes up a tree to rank 0, and the result comes down it. */
    static Traffic ofReduction(int valueBytes, int ranks) {
        return new Traffic(valueBytes, 1).times(2L * (ranks - 1));
    }

    /** One message from each sender. */
    static Traffic of(Map<Integer, Long> bytesBySender) {
        return new Traffic(
                bytesBySender.values().stream().mapToLong(Long::longValue).sum(), bytesBySender.size());
    }
}
