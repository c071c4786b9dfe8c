/** Alignment: the change of basis that makes a reference read the element that its iteration writes. */
package ropewalk.align;
