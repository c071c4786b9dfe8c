package ropewalk.runtime;

/** What a message is counted as, and the number by which a trace gives its cause. */
record Purpose(Account account, int cause) {
    enum Account {
        PAYLOAD,
        SCATTER,
        GATHER,
        /** Scalar inputs, array bounds and statistics, which are neither reported nor traced. */
        CONTROL
    }

    static final Purpose REDUCTION = new Purpose(Account.PAYLOAD, -1);
    static final Purpose BROADCAST = new Purpose(Account.PAYLOAD, -2);
    static final Purpose SCATTER = new Purpose(Account.SCATTER, -2);
    static final Purpose GATHER = new Purpose(Account.GATHER, -3);

    /** Sent by a call of an {@code sm_} global. */
    static final Purpose OWN = new Purpose(Account.PAYLOAD, -4);

    static final Purpose CONTROL = new Purpose(Account.CONTROL, 0);

    static Purpose exchange(int number) {
        return new Purpose(Account.PAYLOAD, number);
    }
}
