/**
 * The elements that loops read and write, as sets, and what follows from them: private copies, reductions, iteration
 * splitting, expansion, and a verdict on each loop. An iteration is the values of a loop's counter and of those around it.
 */
package ropewalk.regions;
