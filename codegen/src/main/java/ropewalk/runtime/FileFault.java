package ropewalk.runtime;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import ropewalk.runtime.Outcome.Ending;

/** A .npy file cannot be used. The program is not to blame, and the message is all that the user sees. */
public final class FileFault extends RuntimeException {
    private final Ending ending;

    private FileFault(Ending ending, String message) {
        super(message, null, false, false);
        this.ending = ending;
    }

    static FileFault reading(String file, String cause) {
        return new FileFault(Ending.BAD_INPUT, file + ": error: " + cause);
    }

    static FileFault reading(String file, IOException cause) {
        return reading(file, "cannot read the file: " + reason(cause));
    }

    static FileFault writing(String file, String cause) {
        return new FileFault(Ending.ABORTED, file + ": error: cannot write the file: " + cause);
    }

    static FileFault writing(String file, IOException cause) {
        return writing(file, reason(cause));
    }

    /** The options name what the program lacks. */
    static FileFault unsuited(IllegalArgumentException cause) {
        return new FileFault(Ending.BAD_INPUT, "error: " + cause.getMessage());
    }

    /** Why a file cannot be used, in plain words. */
    public static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(cause instanceof FileSystemException system ? system.getReason() : cause.getMessage());
    }

    Outcome outcome() {
        return Outcome.failed(ending, String.valueOf(getMessage()));
    }
}
