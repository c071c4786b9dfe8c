/** What an editor needs to know about SISAL text, taken from the real lexer, parser and checker. Offsets are a string's. */
package ropewalk.sisal.assist;
