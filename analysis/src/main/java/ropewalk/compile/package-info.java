/** The stages from source to plan, computed on demand. */
package ropewalk.compile;
