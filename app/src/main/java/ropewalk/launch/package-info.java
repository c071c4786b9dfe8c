/** Compiles generated programs, keeps them in a cache, and runs them here or in a JVM of their own. */
package ropewalk.launch;
