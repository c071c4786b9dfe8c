package ropewalk.verify;

/**
 * Whether a run did what the interpreter does.
 *
 * @param message how they agree, or where they first differ
 */
public record Verdict(boolean agrees, String message) {}
