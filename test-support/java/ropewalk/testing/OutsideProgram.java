package ropewalk.testing;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

/** The one way in which a test may be skipped. */
public final class OutsideProgram {
    private OutsideProgram() {}

    /** Skips the calling test when the program is missing, or fails it under {@code -DforbidSkips}. */
    public static void require(String name, boolean installed) {
        if (installed) {
            return;
        }
        String reason = name + " is not installed";
        if (Boolean.getBoolean("ropewalk.forbidSkips")) {
            fail(reason + ", and skipping is forbidden");
        }
        System.out.println("Skipped: " + reason);
        abort(reason);
    }
}
