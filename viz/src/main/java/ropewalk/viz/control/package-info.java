/** The JavaFX controls that show figures. */
package ropewalk.viz.control;
