/** IF1 as the text that OSC reads and writes. */
package ropewalk.if1.text;
