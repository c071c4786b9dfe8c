/** Searches for the cheapest plan that keeps the user's choices. */
package ropewalk.planner;
