/** Source text, positions in it, edits of it, and the messages that point at it. */
package ropewalk.source;
