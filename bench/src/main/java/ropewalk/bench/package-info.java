/** Measurements of speed. They are run by hand through {@code bench/run}, and never by a test. */
package ropewalk.bench;
