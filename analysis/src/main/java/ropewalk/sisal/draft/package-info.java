/** IF1 graphs under construction, in which a node may use a value of any enclosing graph. */
package ropewalk.sisal.draft;
