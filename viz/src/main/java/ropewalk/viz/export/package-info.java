/** Figures as SVG, PNG and TikZ, and a program's derivation as HTML and LaTeX. Nothing here needs JavaFX or a display. */
package ropewalk.viz.export;
