package ropewalk.export;

/** The choices for an export do not suit each other, the program or the site. The message is for the user. */
public final class UnfitExport extends RuntimeException {
    UnfitExport(String message) {
        super(message, null, false, false);
    }
}
