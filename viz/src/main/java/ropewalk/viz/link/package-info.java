/** What one selection leads to in every view. */
package ropewalk.viz.link;
