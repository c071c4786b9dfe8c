/** Source text, positions in it, and the messages that point at them. */
package ropewalk.source;
