package ropewalk.spread;

/** A schedule cannot be spread over ranks. The message is a clause in the user's terms. */
final class Unspreadable extends RuntimeException {
    Unspreadable(String reason) {
        super(reason);
    }
}
