package ropewalk.runtime;

/** Every rank that has not ended waits for a message, and none is on its way. */
final class Deadlock extends IllegalStateException {
    Deadlock(String message) {
        super(message);
    }
}
