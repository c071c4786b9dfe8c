package ropewalk.sets;

/** The least and the greatest value that an expression takes. Both are attained. */
public record Range(long min, long max) {}
