/** Makes a project that builds and runs without Ropewalk: the generated code, its support library, and scripts. */
package ropewalk.export;
