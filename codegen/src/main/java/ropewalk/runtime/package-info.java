/** The support library that generated Java programs carry. It uses nothing but the JDK, and has no mutable statics. */
package ropewalk.runtime;
