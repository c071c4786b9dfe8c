package ropewalk.codegen;

/**
 * What the user chooses about generated code.
 *
 * @param plain whether loops stay as the source has them
 * @param sourceName the file that the program is named after
 */
public record Options(boolean plain, String sourceName) {}
