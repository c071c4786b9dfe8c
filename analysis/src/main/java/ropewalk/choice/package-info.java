/** What the user has pinned, and the plan file that keeps it. */
package ropewalk.choice;
