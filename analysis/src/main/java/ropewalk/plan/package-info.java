/** A plan for the whole program, and how one is put together from a decomposition of each nest. */
package ropewalk.plan;
