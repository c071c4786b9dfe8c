package ropewalk.runtime;

import java.util.function.DoubleBinaryOperator;

/** Operations of all ranks together, over a binomial tree with rank 0 at its root: p − 1 messages each way. */
final class Collectives {
    private final Channel channel;

    Collectives(Channel channel) {
        this.channel = channel;
    }

    /**
     * Combines a value from each rank, in the order of the ranks, and gives all of them the same result. A double holds
     * every value of every kind exactly.
     */
    double combine(Kind kind, double own, DoubleBinaryOperator operation) {
        double value = own;
        for (int step = 1; isChild(step); step *= 2) {
            value = operation.applyAsDouble(value, receive(channel.rank() + step, kind));
        }
        if (channel.rank() != 0) {
            send(parent(), kind, value);
            value = receive(parent(), kind);
        }
        for (int step = 1; isChild(step); step *= 2) {
            send(channel.rank() + step, kind, value);
        }
        return value;
    }

    /** Rank 0's message, on every rank. */
    byte[] broadcast(byte[] ofRankZero, Channel.Purpose purpose) {
        byte[] message = channel.rank() == 0 ? ofRankZero : channel.receiveSized(parent());
        for (int step = 1; isChild(step); step *= 2) {
            channel.sendSized(channel.rank() + step, message.clone(), purpose);
        }
        return message;
    }

    private int parent() {
        return channel.rank() - Integer.lowestOneBit(channel.rank());
    }

    private boolean isChild(int step) {
        return (channel.rank() & (2 * step - 1)) == 0 && channel.rank() + step < channel.size();
    }

    private void send(int peer, Kind kind, double value) {
        Object buffer = switch (kind) {
            case BOOLEAN -> new boolean[] {value != 0};
            case INTEGER -> new int[] {(int) value};
            case REAL -> new float[] {(float) value};
            default -> new double[] {value};
        };
        channel.send(peer, kind, buffer, Channel.Purpose.PAYLOAD);
    }

    private double receive(int peer, Kind kind) {
        Object buffer = channel.receive(peer, kind, 1);
        if (buffer instanceof boolean[] truth) {
            return truth[0] ? 1 : 0;
        }
        return java.lang.reflect.Array.getDouble(buffer, 0);
    }
}
