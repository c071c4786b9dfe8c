/** The SISAL 1.2 front end: from source text to IF1, and to tokens for highlighting. */
package ropewalk.sisal;
