/** IF1 graphs, laid out by ELK. */
package ropewalk.viz.graph;
