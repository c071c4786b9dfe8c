/** One pane for each stage of the way from source to run. */
package ropewalk.workbench.stages;
