/**
 * The transformations that a user applies by hand. Each takes a file's text to a new text, which is then read like any
 * other, so that every later stage and every target follows it.
 */
package ropewalk.transform;
