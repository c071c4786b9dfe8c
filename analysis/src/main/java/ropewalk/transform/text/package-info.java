/** Writes changed steps back into the text of their file, in its language. */
package ropewalk.transform.text;
