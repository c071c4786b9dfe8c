/** Runs generated programs and the reference interpreter on the same FIBRE input, and compares what they return. */
package ropewalk.verify;
