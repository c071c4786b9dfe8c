/** Assignments, and the grading of students' plans against them. */
package ropewalk.grade;
