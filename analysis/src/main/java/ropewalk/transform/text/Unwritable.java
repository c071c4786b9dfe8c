package ropewalk.transform.text;

/** Something that has no exact spelling in the file's language. The message is a clause for the user. */
public final class Unwritable extends RuntimeException {
    Unwritable(String what) {
        super(what + " cannot be written back in the file's language", null, false, false);
    }
}
