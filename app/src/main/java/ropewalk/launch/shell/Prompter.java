package ropewalk.launch.shell;

import java.util.Optional;

/** Puts ssh's questions to the user. It is called on a background thread, which is interrupted if ssh stops waiting. */
public interface Prompter {
    enum Kind {
        /** A passphrase, password or second factor, to be hidden as it is typed. */
        SECRET,
        /** Answered with {@code yes} or {@code no}, as when a host's key is new. */
        CONFIRMATION,
        /** Needs no answer, as when a security key is to be touched. */
        NOTICE
    }

    /** The answer, or nothing to refuse. */
    Optional<String> ask(Kind kind, String prompt) throws InterruptedException;
}
