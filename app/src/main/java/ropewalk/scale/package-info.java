/** Times a program on several numbers of ranks, and sets its speed-up beside the cost model's. */
package ropewalk.scale;
