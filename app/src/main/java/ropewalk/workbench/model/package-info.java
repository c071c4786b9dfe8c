/** The state of the workbench as observable values. Nothing here holds a control or needs a display. */
package ropewalk.workbench.model;
