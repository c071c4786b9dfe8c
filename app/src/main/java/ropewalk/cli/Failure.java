package ropewalk.cli;

import java.util.function.Supplier;

/** Ends a command with a message and an exit status. */
final class Failure extends RuntimeException {
    static final int FAULT = 1;
    static final int WRONG_CALL = 2;

    private final int status;

    Failure(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    /** A fault in the program, its input or its run. */
    static Failure fault(String cause) {
        return new Failure(FAULT, "error: " + cause);
    }

    static Failure wrongCall(String cause) {
        return new Failure(WRONG_CALL, "error: " + cause);
    }

    /** Takes an {@link IllegalArgumentException} from the work for a wrong call. */
    static <T> T ifWrong(Supplier<T> work) {
        try {
            return work.get();
        } catch (IllegalArgumentException e) {
            throw wrongCall(String.valueOf(e.getMessage()));
        }
    }

    int status() {
        return status;
    }
}
