package ropewalk.runtime;

/** Operations of all ranks together, over a binomial tree with rank 0 at its root: p − 1 messages each way. */
final class Collectives {
    private final Channel channel;

    Collectives(Channel channel) {
        this.channel = channel;
    }

    /** Combines a value from each rank, in the order of the ranks, and gives all of them the same result. */
    double combine(Reduction reduction, double own) {
        double value = own;
        for (int step = 1; isChild(step); step *= 2) {
            value = reduction.apply(value, receive(channel.rank() + step, reduction));
        }
        if (channel.rank() != 0) {
            send(parent(), reduction, value);
            value = receive(parent(), reduction);
        }
        for (int step = 1; isChild(step); step *= 2) {
            send(channel.rank() + step, reduction, value);
        }
        return value;
    }

    /** Rank 0's message, on every rank. */
    byte[] broadcast(byte[] ofRankZero, Purpose purpose) {
        byte[] message = channel.rank() == 0 ? ofRankZero : channel.receiveSized(parent(), purpose);
        for (int step = 1; isChild(step); step *= 2) {
            channel.sendSized(channel.rank() + step, message.clone(), purpose);
        }
        return message;
    }

    /** Returns once every rank has called it. */
    void barrier() {
        for (int step = 1; isChild(step); step *= 2) {
            channel.receive(channel.rank() + step, Kind.CHARACTER, 1, Purpose.CONTROL);
        }
        if (channel.rank() != 0) {
            channel.send(parent(), Kind.CHARACTER, new byte[1], Purpose.CONTROL);
        }
        broadcast(new byte[1], Purpose.CONTROL);
    }

    private int parent() {
        return channel.rank() - Integer.lowestOneBit(channel.rank());
    }

    private boolean isChild(int step) {
        return (channel.rank() & (2 * step - 1)) == 0 && channel.rank() + step < channel.size();
    }

    private void send(int peer, Reduction reduction, double value) {
        Object buffer = reduction.kind().newBuffer(1);
        reduction.set(buffer, 0, value);
        channel.send(peer, reduction.kind(), buffer, Purpose.REDUCTION);
    }

    private double receive(int peer, Reduction reduction) {
        return reduction.get(channel.receive(peer, reduction.kind(), 1, Purpose.REDUCTION), 0);
    }
}
