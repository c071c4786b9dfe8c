package ropewalk.runtime;

/** What one rank of a running program has: its place among the others, and its storage. */
public final class Rank {
    private final Transport transport;
    private final Heap heap = new Heap();

    public Rank(Transport transport) {
        this.transport = transport;
    }

    public int number() {
        return transport.rank();
    }

    public int count() {
        return transport.size();
    }

    public Heap heap() {
        return heap;
    }
}
