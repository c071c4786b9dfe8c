/** What must travel: the elements that a rank needs and does not own, as integer sets. */
package ropewalk.transfer;
