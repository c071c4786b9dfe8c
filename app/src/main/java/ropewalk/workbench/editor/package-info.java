/** Highlighting and the read-only listings, on RichTextFX. */
package ropewalk.workbench.editor;
