/**
 * Figures as plain values: a few kinds of mark in named inks. Nothing here needs JavaFX or a display, so a figure can be
 * made on any thread and written to any format.
 */
package ropewalk.viz.draw;
