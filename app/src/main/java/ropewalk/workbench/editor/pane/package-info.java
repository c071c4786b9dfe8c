/** The source editor: tabs, the text, and the bars and overlays around it. */
package ropewalk.workbench.editor.pane;
