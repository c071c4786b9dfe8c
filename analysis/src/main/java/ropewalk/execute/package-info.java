/**
 * The reference interpreter for imperative programs, with seeded input for a kernel and its memory as bytes. It checks every
 * subscript, and shares only the front ends and {@code procedure} with code generation.
 */
package ropewalk.execute;
