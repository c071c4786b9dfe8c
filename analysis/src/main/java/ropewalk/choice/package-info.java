/** What the user has pinned or transformed, how that is held against a program, and the plan file that keeps it. */
package ropewalk.choice;
