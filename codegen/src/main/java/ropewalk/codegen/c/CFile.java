package ropewalk.codegen.c;

/** A C source file or header. Its name has no folder, and only letters, digits, underscores and one dot. */
public record CFile(String name, String text) {}
