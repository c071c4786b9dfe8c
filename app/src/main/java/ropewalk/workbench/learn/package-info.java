/** The pane in which lessons and assignments are read and answered. */
package ropewalk.workbench.learn;
