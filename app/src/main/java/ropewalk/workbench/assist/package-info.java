/** The editor's view models. They work on the active buffer, and hold no controls. */
package ropewalk.workbench.assist;
