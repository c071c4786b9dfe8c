/** The reference interpreter for imperative programs. It checks every subscript, and shares nothing with code generation. */
package ropewalk.execute;
