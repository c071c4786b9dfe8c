package ropewalk.sisal.translate;

/**
 * Gives up on a construct whose fault has been reported. Whatever depends on the construct is given up too, in silence,
 * so one mistake yields one message.
 */
final class Abandoned extends RuntimeException {
    Abandoned() {
        super(null, null, false, false);
    }
}
