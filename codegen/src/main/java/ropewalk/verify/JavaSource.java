package ropewalk.verify;

/** The text of one Java file, and the full name of its public class. */
public record JavaSource(String className, String text) {}
